#!/usr/bin/env bash
# observe.sh TILEJUDGE: runs the commands in the working directory, which holds an extracted
# stored.tar.gz, and prints what a script could rely on, one fact per line: flags, exit codes,
# routes, JSON fields and CSV columns. A later release may add lines, and must not remove any.
# The archive's contents select the checks: that of 0.1.0 has neither canvas/ nor course/.
set -euo pipefail
tilejudge=$1
script_directory=$(cd "$(dirname "$0")" && pwd)
export XDG_CONFIG_HOME=$PWD/config TILEJUDGE_LOCALE=en

# The values of these keys are prose or depend on the machine, so only their presence is a fact.
unstable_keys='^(.*_ms|memory_kib|message|errors|layers|version|seconds|reused|judged|.*_seconds'
unstable_keys+='|layout_reason|score_note|commands)$'

# print_json_fields LABEL [paths]: prints each scalar of the JSON on standard input with its path.
# With `paths`, prints only the paths, without array indices. The arguments of messages are omitted,
# since they follow the wording.
print_json_fields() {
    jq -r --arg name "$1" --arg mode "${2-}" --arg unstable_keys "$unstable_keys" '
        paths(type != "object" and type != "array") as $path
        | select(any($path[] | strings; endswith("_args")) | not)
        | if $mode == "paths" or any($path[] | strings; test($unstable_keys))
          then "\($name): \($path | map(strings) | join("."))"
          else "\($name): \($path | join(".")) = \(getpath($path) | tojson)" end'
}

# prefix_lines LABEL: copies standard input, with LABEL before each line and without CRs.
prefix_lines() {
    tr -d '\r' | sed "s|^|$1: |"
}

# run_command LABEL COMMAND...: prints the exit code, and writes standard output to stdout.txt.
run_command() {
    local exit_code=0
    "${@:2}" >stdout.txt 2>stderr.txt || exit_code=$?
    echo "$1: exit $exit_code"
    ((exit_code <= 1)) || cat stderr.txt >&2
}

# run_tilejudge ARGUMENT...: run_command, with the arguments as its label.
run_tilejudge() {
    run_command "$*" "$tilejudge" "$@"
}

observe_flags() {
    local command
    for command in build check doctor export gen grade 'lab audit' 'lab compare' 'lab trace' new \
        problems run serve solve stress submit token validate verify worker; do
        # shellcheck disable=SC2086 # a lab command is two words
        "$tilejudge" $command --usage | grep -oE '\[-[-a-z]+[= ]?' | sed "s/^./$command: /; s/ $//"
    done
}

observe_problem_commands() {
    run_tilejudge build problem
    find problem/data \( -name '*.in' -o -name '*.ans' \) -exec sha256sum {} +
    run_tilejudge export problem --to icpc --out export
    find export \( -name '*.in' -o -name '*.ans' \) -exec sha256sum {} +
    run_tilejudge validate -p problem problem/data/sample/*.in
    run_tilejudge verify problem --json
    print_json_fields verify paths <stdout.txt
    run_tilejudge stress problem class/bob.py --json
    print_json_fields stress paths <stdout.txt
    run_tilejudge gen --size 3x3 --depth 12 --count 2 --seed one
    prefix_lines gen <stdout.txt
    echo '1 2 3 x 4 5' >board
    run_tilejudge solve -p problem board
    prefix_lines solve <stdout.txt
    echo ru >answer
    run_tilejudge check -p problem board answer --json
    print_json_fields check <stdout.txt
    run_tilejudge problems --json
    print_json_fields problems paths <stdout.txt
}

observe_grading_commands() {
    run_tilejudge grade problem class/bob.py --json --gradescope gradescope.json --junit junit.xml \
        --html page.html
    print_json_fields grade <stdout.txt
    print_json_fields gradescope paths <gradescope.json
    run_tilejudge doctor pedantic --json
    # Which of these messages have an id depends on the machine's sandbox layers.
    jq 'del(.. | .message_id?)' stdout.txt | print_json_fields doctor paths
    run_tilejudge run --report report.json -- true
    print_json_fields run paths <report.json
}

observe_lab_commands() {
    run_tilejudge lab compare --size 2x3 --depth 4 --count 2 --seed one --search astar --json
    print_json_fields compare <stdout.txt
    run_tilejudge lab trace --size 2x3 --depth 2 --seed one --json
    print_json_fields trace <stdout.txt
    run_tilejudge lab audit heuristic.py --size 2x3 --json
    print_json_fields audit <stdout.txt
}

# print_class_reports OUTPUT_DIRECTORY LABEL_PREFIX
print_class_reports() {
    print_json_fields "$2results.json" <"$1/results.json"
    head -n 1 "$1/grades.csv" | tr , '\n' | nl -w 1 -s ' ' | sed 's/^/column /' |
        prefix_lines "$2grades.csv"
    cut -d, -f 1-5 "$1/grades.csv" | prefix_lines "$2grades.csv"
}

# print_optional_reports OUTPUT_DIRECTORY LABEL_PREFIX: the file names, and the --also reports.
print_optional_reports() (
    cd "$1"
    find . -type f -size +0 ! -name '.*' ! -name 'results.sqlite-*' | prefix_lines "$2file"
    find sources -type f -exec sha256sum {} + | prefix_lines "$2source"
    prefix_lines "$2gradebook.csv" <gradebook.csv
    grep -oE '<(testsuite name="[^"]*"|property [^>]*>)' junit.xml | nl -w 1 -s ' ' |
        prefix_lines "$2junit.xml"
    for report in gradescope/*.json; do
        jq '{score, tests: [.tests[]? | {name, score, max_score, status}]}' "$report" |
            print_json_fields "$2$report"
    done
)

observe_plain_class() {
    run_tilejudge grade problem --class class --roster roster.csv --out out --also junit
    print_class_reports out ''
}

observe_canvas_class() {
    # A rerun would grade again whatever it cannot read. So first run --update for one other student
    # beside a copy of results.sqlite alone: all other results and sources must come from its tables.
    mkdir updated resubmissions
    cp out/results.sqlite updated
    cp class/bob.py resubmissions/李雷_5_105_main.py
    run_command 'class update' "$script_directory/class.sh" "$tilejudge" resubmissions updated --update
    print_class_reports updated 'class update: '
    print_optional_reports updated 'class update: '

    run_command 'class rerun' "$script_directory/class.sh" "$tilejudge" canvas out \
        --late-penalty 10% --adjust adjustments.csv
    print_class_reports out 'class rerun: '
    print_optional_reports out 'class rerun: '

    run_tilejudge grade problem --class canvas --roster roster.csv --dry-run --json
    print_json_fields dry-run <stdout.txt
}

{
    observe_flags
    observe_problem_commands
    observe_grading_commands
    observe_lab_commands
    if [[ -d canvas ]]; then
        observe_canvas_class
    else
        observe_plain_class
    fi
    if [[ -d course ]]; then
        python3 -B "$script_directory/course.py" observe "$tilejudge"
    fi
} </dev/null | LC_ALL=C sort -u
