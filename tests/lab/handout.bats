#!/usr/bin/env bats
# The commands of the lab's handout and instructor's page, run as they are written.

load ../support/common

SOLUTION=$ROOT/problems/searchlab/submissions/accepted/astar_manhattan.py

# Runs the sh blocks of a page. Status 1, a rejected program, is part of the lab; any other fails.
run_page_commands() {
    {
        echo "trap '((\$? == 1)) || exit' ERR; set -o pipefail"
        awk '/^```/ { inside = $0 == "```sh"; next } inside' "$ROOT/docs/guide/$1"
    } >commands
    PATH=${FAST%/*}:$PATH bash commands </dev/null
}

# bats test_tags=slow
@test "a student can follow the handout, and the instructor's key has their answers" {
    cp "$ROOT"/lab/starter/* .
    cp "$SOLUTION" astar.py
    run -0 run_page_commands lab-handout.md
    handout=$output
    assert_contains "$handout" ' 30/100'
    assert_contains "$handout" '100/100'
    assert_contains "$handout" 'heuristic.c on all 181,440 solvable 3x3 boards'
    assert_contains "$handout" 'This is no proof'
    [[ -s bfs.html && -s astar.html && -s compare.html && -s report.html ]]

    mkdir -p hand-ins/{s1234567,s7654321}
    printf 's1234567\r\ns7654321' >ids.txt # as Windows saves it
    cp astar.py heuristic.py hand-ins/s1234567/
    cp "${SOLUTION%/*}/idastar_manhattan.c" hand-ins/s7654321/astar.c
    cp heuristic.c hand-ins/s7654321/
    run -0 run_page_commands lab.md
    assert_equal "$(jq -c '[.submissions[].score]' results/results.json)" '[100,100]'
    assert_equal "$(jq -c '[.submissions[].limits.time_ms]' results/results.json)" '[10000,1000]'
    assert_equal "$(jq -c '[.submissions[].score]' heuristic-results/results.json)" '[60,60]'
    assert_equal "$(cut -f 2- heuristics.tsv | uniq -c | awk '{ print $1, $2, $3 }')" '2 AC false'

    key=keys/s1234567.txt
    assert_contains "$handout" "bfs expanded $(head -n 1 $key) nodes"
    assert_contains "$(tr -s ' ' <<<"$handout")" "$(awk '$1 == 20 { NF--; print }' $key)"
    assert_equal "$(tail -n 3 <<<"$handout" | awk '{ print length }')" "$(tail -n 3 $key)"
    [[ $(head -n 1 $key) != "$(head -n 1 keys/s7654321.txt)" ]]
    [[ $(tail -n 3 $key) != "$(tail -n 3 keys/s7654321.txt)" ]]
}

@test "the Python starter solves what the statement promises it can" {
    "$FAST" gen -p searchlab --depth 0-9 --count 10 >boards
    /usr/bin/python3 -B "$ROOT/lab/starter/search.py" <boards >paths
    tilejudge check -p searchlab boards paths
}
