#!/usr/bin/env bash
# class.sh TILEJUDGE CLASS_DIRECTORY OUTPUT_DIRECTORY [OPTION...]: grades a Canvas download with the
# roster and every --also report. record.sh and observe.sh share these options, since a run deletes
# the reports that it is not asked for.
set -euo pipefail
exec "$1" grade problem --class "$2" --out "$3" --roster roster.csv --column 'Lab 1' \
    --also gradebook --also sources --also junit --also gradescope "${@:4}"
