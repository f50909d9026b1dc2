#!/usr/bin/env bash
# record.sh TILEJUDGE: records a release in a directory that is named after its version. Run it once
# per release. stored.tar.gz holds the input files and the state that the release stored; facts.txt
# holds the output of observe.sh on that archive. release.bats compares later builds with both.
set -euo pipefail
tilejudge=$(realpath "$1")
script_directory=$(cd "$(dirname "$0")" && pwd)
release_directory=$script_directory/$("$tilejudge" --version | grep -oE '[0-9]+(\.[0-9]+)+')

temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
mkdir "$temporary_directory"/{stored,recording}
cd "$temporary_directory/stored"
export XDG_CONFIG_HOME=$PWD/config XDG_CACHE_HOME=$temporary_directory/cache TILEJUDGE_LOCALE=en

"$script_directory/inputs.sh"
# Exit status 1 means that some submissions were rejected, as these are.
"$script_directory/class.sh" "$tilejudge" canvas out --late-penalty 10% --adjust adjustments.csv \
    >/dev/null || (($? == 1))
python3 -B "$script_directory/course.py" record "$tilejudge"

# The archive is written first, because observe.sh modifies the stored state.
tar --sort=name --owner=0 --group=0 --numeric-owner -cf - -- * | gzip -9n >../recording/stored.tar.gz
"$script_directory/observe.sh" "$tilejudge" >../recording/facts.txt
mkdir -p "$release_directory"
cp ../recording/* "$release_directory"
