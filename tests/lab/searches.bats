#!/usr/bin/env bats
# lab compare and lab trace.

load ../support/common

# query_rows FILTER OPTION...: applies the jq filter to the rows of a comparison.
query_rows() {
    "$FAST" lab compare --json "${@:2}" | jq -c ".rows | $1"
}

# assert_refused MESSAGE ARGUMENT...
assert_refused() {
    run -2 tilejudge lab "${@:2}"
    assert_contains "$output" "$1"
}

@test "the counts follow the documented rules, as a naive program counts them" {
    "$FAST" gen --size 2x3 --depth 0-21 --count 22 >boards
    /usr/bin/python3 -B "$ROOT/tests/lab/oracle.py" counts <boards >expected
    tilejudge lab compare boards --size 2x3 --search bfs,dfs,ids --json |
        jq -r '.rows[] | [.board, .search, .expanded, .generated, .peak_frontier] | join(",")' >actual
    assert_equal "$(wc -l <actual)" 66
    diff expected actual
}

@test "without boards it makes the textbook's table, in which each heuristic beats the last" {
    "$FAST" lab compare --count 3 --json >table.json
    assert_equal "$(jq -c '[.rows[].depth] | unique' table.json)" '[6,8,10,12,14,16,18,20,22,24]'
    assert_equal "$(jq -c '[.rows[-3:][] | [.search, .heuristic, .length, .optimal]]' table.json)" \
        '[["bfs",null,24,true],["astar","misplaced",24,true],["astar","manhattan",24,true]]'
    jq -e '[.rows[-3:][].generated] | .[0] > 4 * .[1] and .[1] > 4 * .[2]' table.json
}

@test "an empty standard input gives generated boards, and any other gives its own" {
    assert_equal "$(: | query_rows '[length, .[0].boards]' --size 2x2 --search bfs)" '[1,100]'
    assert_equal "$(query_rows 'map(.board)' --search bfs <<<1234567x8)" '["1 2 3 4 5 6 7 x 8"]'
}

@test "a silent standard input times out with a warning, unless - asks for it" {
    mkfifo silent
    { sleep 2.5 && echo 1234567x8; } | query_rows 'map(.board)' - --search bfs >late &
    run -0 --separate-stderr timeout 60 tilejudge lab compare --size 2x2 --search bfs <>silent
    assert_contains "$output" 'Means over 100 boards'
    # shellcheck disable=SC2154 # set by run
    assert_contains "$stderr" "give '-' as FILE to wait"
    wait $!
    assert_equal "$(cat late)" '["1 2 3 4 5 6 7 x 8"]'
}

@test "a generated row is the mean over the boards that gen prints, at any --jobs" {
    boards=(--size 2x4 --goal blank-first --seed s1 --count 4)
    "$FAST" gen "${boards[@]}" --depth 12 >boards
    mean=$(query_rows 'map(.expanded) | add / 4' boards --size 2x4 --goal blank-first --search bfs)
    assert_equal "$(query_rows '.[1].expanded' "${boards[@]}" --depth 9-12 --step 3 --search bfs -j1)" "$mean"
    assert_equal "$(query_rows '.[0].expanded' "${boards[@]}" --depth 12 --search bfs -j2)" "$mean"
}

@test "a search that exceeds its limit is shown as stopped, and the others go on" {
    echo 8672543x1 >board
    options=(board --search 'bfs,idastar' --heuristic conflicts)
    assert_equal "$(query_rows 'map([.stopped, .limit, .length, .optimal])' "${options[@]}" --memory 64KiB)" \
        '[[true,"memory",null,null],[false,null,31,true]]'
    run -0 tilejudge lab compare "${options[@]}" --nodes 100
    assert_contains "${lines[2]}" stopped
    assert_contains "$output" 'stopped after expanding 100 nodes; --nodes raises that'
}

@test "a path that is too long is not optimal, in every format" {
    options=(--goal blank-first --search weighted --weight 5 --heuristic manhattan)
    echo 6,1,8,4,0,2,7,3,5 >board
    assert_equal "$(query_rows '.[0] | [.depth, .length > 20, .optimal, .weight]' board "${options[@]}")" \
        '[20,true,false,5]'
    assert_equal "$(tilejudge lab compare board "${options[@]}" --csv | cut -d, -f1,6,10)" \
        $'search,depth,optimal\nweighted,20,false'
    assert_contains "$(tilejudge lab compare board "${options[@]}")" '  no  '
}

@test "a trace holds the very search that compare counts" {
    "$FAST" gen --size 2x3 --depth 9 >board
    for search in bfs dfs ids bidirectional greedy astar weighted idastar; do
        options=(board --size 2x3 --search "$search")
        tilejudge lab trace "${options[@]}" --json >trace.json
        assert_equal "$(jq -c '[(.steps | map(select(.action == "expand")) | length), (.path | length)]' \
            trace.json)" "$(query_rows '.[-1] | [.expanded, .length]' "${options[@]}")"
        assert_equal "$(jq -c '[.steps[0, -1].action]' trace.json)" '["start","goal"]'
    done
    [[ ! -e trace.html ]]
}

@test "a trace that exceeds its limit still makes a page" {
    run -0 tilejudge lab trace --search bfs --nodes 5 <<<8672543x1
    assert_contains "$output" 'bfs expanded 5 nodes and was stopped'
    grep -q '"stopped":true' trace.html
}

@test "a report replaces an earlier one, but not the boards or the source that follow it" {
    echo 1234567x8 >boards
    assert_refused 'boards was not written by tilejudge' trace --size 2x2 --depth 2 --html boards
    assert_equal "$(cat boards)" 1234567x8
    echo 'print()' | tee first.py >second.py
    printf 'format: 1\ngroups: [{name: one, boards: [12345678x]}]\n' >puzzle.yaml
    for report in html junit gradescope; do
        run -2 "$FAST" grade . "--$report" first.py second.py
        assert_contains "$output" 'first.py was not written by tilejudge'
        cmp first.py second.py
        run -0 "$FAST" grade . "--$report" "$report" second.py
        run -0 "$FAST" grade . "--$report" "$report" second.py
    done
    echo '{ A Pascal comment starts as JSON does. } begin end.' | tee mine.pas >copy.pas
    run -2 "$FAST" grade . --gradescope mine.pas second.py
    assert_contains "$output" 'mine.pas was not written by tilejudge'
    cmp mine.pas copy.pas
    echo '<?php echo "r";' >mine.php
    run -2 "$FAST" grade . --junit mine.php second.py
    tilejudge lab trace boards --html page
    tilejudge lab compare boards --html page
    grep -q 'Searches compared' page
}

@test "invalid arguments and bad boards are refused with the cause" {
    printf '1234567x8\n2134567x8\n' >boards
    assert_refused 'give compare, trace or audit'
    assert_refused "'compare'" compair
    assert_refused "'astar'" compare --search bfs,astr
    assert_refused 'from 1 to 1000' compare --search weighted --weight nan
    assert_refused '--weight needs --search weighted' compare --weight 2
    assert_refused 'not both' compare boards --depth 3
    assert_refused 'boards:2: this board cannot reach the goal' compare boards
    assert_refused 31 compare --depth 32
    assert_refused 'up to 16 cells' compare --size 5x5 --depth 2 --count 1 --heuristic patterns
    assert_refused 'up to 256 cells' trace --size 17x17 --depth 2
    assert_refused 'one search with one heuristic' trace --search bfs,dfs
    assert_refused 'input:2: a trace shows one board' trace <<<$'1234567x8\n123456x78'
    assert_refused 'missing/page.html' trace --size 2x2 --depth 2 --html missing/page.html
}
