#!/bin/sh
# stage.sh DIRECTORY: copies the sandbox and its test programs to where any user can run them.
set -eu
root=$(dirname "$0")/../..
mkdir -p "$1/tmp"
cp "$root"/build/sandbox/* "$root"/tests/sandbox/verdicts.* "$1"
chmod -R a+rX "$1"
chmod 1777 "$1/tmp"
