#!/bin/sh
# Starts $0.elf with the bundled libraries. It sets no variable, which a compiler would inherit.
exec "${0%/*}/ld-linux-x86-64.so.2" --library-path "${0%/*}" "$0.elf" "$@"
