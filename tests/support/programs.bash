# For the tests of `program`. The problem p has one test, whose answer is "r".
# shellcheck shell=bash

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_CONFIG_HOME=$PWD/config XDG_CACHE_HOME=$PWD/cache
    write_problem "{}"
}

# write_problem [LINE...]: the lines of the `program` section, which start on line 4.
write_problem() {
    write_file p/puzzle.yaml 'format: 1' 'groups: [{name: only, points: 1, boards: [1234567x8]}]' 'program:'
    printf '  %s\n' "$@" >>p/puzzle.yaml
}

# write_file FILE LINE...
write_file() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

get_field() {
    jq -r ".submissions[0].$1" result.json
}

# assert_verdict SOURCE VERDICT [PART OF THE MESSAGE [OPTION...]]
assert_verdict() {
    tilejudge grade p "$1" --json "${@:4}" >result.json || true
    local messages
    messages=$(jq -r --arg verdict "$2" '.submissions[0] |
        if .verdict == $verdict and (.verdict != "AC" or .score == .max_score)
        then .message, .tests[].message else error("expected \($verdict): \(.)") end' result.json)
    [[ -s result.json ]]
    assert_contains "$messages" "${3:-}"
}

# assert_problem_refused PART OF THE ERROR
assert_problem_refused() {
    write_file any.py 'print("r")'
    run -2 tilejudge grade p any.py
    # shellcheck disable=SC2154 # set by run
    assert_contains "$output" "$1"
}

skip_without_command() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}
