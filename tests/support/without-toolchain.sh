#!/usr/bin/env bash
# without-toolchain.sh DIRECTORY COMMAND...: runs COMMAND as on a host that has only the
# distribution's compilers. It lacks /opt, iconv's modules and the libraries that only tilejudge
# needs, and DIRECTORY replaces /usr/local. Start it in a mount namespace of its own.
set -euo pipefail
shopt -s nullglob

libraries=/usr/lib/$(uname -m)-linux-gnu
for library in "$libraries"/lib{yaml-0,sodium,sqlite3,archive,md4c*,utf8proc,xml2,icu*}.so.*; do
    mount --bind /dev/null "$library"
done
mount -t tmpfs none "$libraries/gconv"
mount -t tmpfs none /opt
mount --bind "$1" /usr/local
exec env -i PATH=/usr/local/bin:/usr/bin:/bin TILEJUDGE_SHARE_CORES=no "${@:2}"
