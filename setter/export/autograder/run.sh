#!/usr/bin/env bash
# Gradescope runs this as /autograder/run_autograder, once for each submission.
set -euo pipefail

cd "$(dirname "$0")"
[[ -d source ]] || cd /autograder
mkdir -p results
chmod go= source results
rm -f results/results.json

# Options for `tilejudge grade`, one a line. The container sees all of the host's cores but may use
# only half of one, so tests run one at a time unless the options give --jobs.
mapfile -t options < <(grep -av '^$' source/options)
status=0
XDG_CACHE_HOME=$PWD/source/cache source/tilejudge/tilejudge grade ./source/problem submission \
    --jobs 1 --gradescope results/results.json "${options[@]}" || status=$?
[[ -s results/results.json ]] && exit 0

# The cause is in this script's output, which only the staff see.
echo "tilejudge wrote no results, and ended with status $status."
source/tilejudge/tilejudge doctor c || true
cat >results/results.json <<'END'
{"score": 0, "stdout_visibility": "hidden", "output_format": "text",
 "output": "This submission could not be judged, so this score is not a grade. Check that you handed in only ordinary source files, then tell the course staff.",
 "extra_data": {"generator": "tilejudge", "format": 1, "verdict": "JE"}}
END
