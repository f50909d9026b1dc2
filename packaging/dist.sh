#!/usr/bin/env bash
# dist.sh VERSION, from the top of the source tree. The same sources give the same bytes.
set -euo pipefail

name=tilejudge-$1
mkdir -p build

list_sources() {
    if [[ -e .git ]]; then
        git ls-files -z
    else
        find . \( -path ./build -o -path './problems/*/data' -o -name __pycache__ \) -prune \
            -o -type f -printf '%P\0'
    fi
}

list_sources | LC_ALL=C sort -z |
    tar --create --format=gnu --null --files-from=- --transform="s|^|$name/|" \
        --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
        --mtime="@${SOURCE_DATE_EPOCH:-946684800}" |
    gzip -n >"build/.$name.tar.gz"
mv "build/.$name.tar.gz" "build/$name.tar.gz"
echo "build/$name.tar.gz"
