#!/usr/bin/env bats
# Grades the programs of tests/fixtures/ordinary/, which must get the same verdicts in each environment.
load ../support/common
load ../support/sandbox

setup() {
    stage_grader
    cp "$ROOT"/tests/fixtures/ordinary/* "$STAGE/one"
    chmod -R a+rX "$STAGE/one"
}

# check_row ENVIRONMENT FILE LANGUAGE VERDICT MESSAGE
check_row() {
    if [[ $2 == uses_numpy.py ]] && ! /usr/bin/python3 -c 'import numpy' 2>/dev/null; then
        return
    fi
    local json verdict message
    json=$(run_tilejudge_in "$1" grade "$STAGE/one" "$STAGE/one/$2" --language "$3" --time 10s \
        --memory 256MiB --json </dev/null) || true
    verdict=$(jq -r '.submissions[0].verdict' <<<"$json")
    message=$(jq -r '.submissions[0] | .tests[0].message // .message // ""' <<<"$json")
    [[ $verdict != JE || $message != *"is not installed"* || $3 == c ]] || return 0
    echo "$2 in $3: $verdict $message"
    [[ $verdict == "$4" ]] || { jq '.submissions[0].tests[0].evidence.errors' <<<"$json" && false; }
    [[ -z $5 || $message =~ $5 ]]
}

# check_table ENVIRONMENT [PATTERN]: checks the rows that match.
check_table() {
    skip_without_environment "$1"
    local file language verdict message
    while read -r file language verdict message; do
        check_row "$1" "$file" "$language" "$verdict" "$message"
    done < <(grep -E "${2:-^[A-Za-z]}" "$STAGE/one/table.txt")
}

# bats test_tags=slow
@test "ordinary programs get their verdicts as root" {
    check_table root
}

# bats test_tags=slow
@test "ordinary programs get their verdicts as an ordinary user" {
    check_table user
}

# bats test_tags=slow
@test "ordinary programs get their verdicts in a container" {
    if ((EUID == 0)); then check_table 'root container'; else check_table 'user container'; fi
}

@test "ordinary C and Python programs get their verdicts" {
    check_table user '^[a-z_]+\.(c|py) +(c|python) '
}
