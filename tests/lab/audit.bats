#!/usr/bin/env bats
# lab audit.

load ../support/common

# write_heuristic STATEMENTS [EPILOGUE]: writes h.c, which runs them for each board. They have its `line`
# and its number `n`; `manhattan` is that distance on a square board, and `blank` the blank's share.
write_heuristic() {
    cat >h.c <<EOF
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char line[99], copy[99];
    for (int n = 1; fgets(line, sizeof line, stdin); n++) {
        int side = strlen(line) > 20 ? 4 : 3, manhattan = 0, blank = 0, cell = 0;
        for (char *word = strtok(strcpy(copy, line), " "); word; word = strtok(0, " "), cell++) {
            int target = *word == 'x' ? side * side - 1 : atoi(word) - 1;
            int distance = abs(target / side - cell / side) + abs(target % side - cell % side);
            *(*word == 'x' ? &blank : &manhattan) += distance;
        }
        $1
    }
    ${2-}
}
EOF
}

# query_output FILTER: applies the jq filter to $output.
query_output() {
    jq -c "$1" <<<"$output"
}

@test "the Manhattan distance passes, and costs A* what the standard one does" {
    write_heuristic 'printf("%d\n", manhattan);'
    run -0 "$FAST" lab audit h.c --json
    assert_equal "$(query_output '[.boards, .exhaustive, .zero_at_goal, .admissible, .consistent, .overestimates]')" \
        '[181440,true,true,true,true,0]'
    assert_equal "$(query_output '.standards | map_values(.dominated)')" \
        '{"misplaced":true,"manhattan":true,"conflicts":false}'
    assert_equal "$(query_output '[.astar.expanded == .standards.manhattan.expanded, .astar.shortest]')" '[true,50]'
}

# bats test_tags=slow
@test "counting the blank overestimates 4,650 boards" {
    write_heuristic 'printf("%d\n", manhattan + blank);'
    run -1 "$FAST" lab audit h.c --json
    assert_equal "$(query_output '[.admissible, .consistent, .overestimates]')" '[false,false,4650]'
    assert_equal "$(query_output '.counterexamples.admissible | [.distance, .estimate]')" '[1,2]'
}

@test "an erratic heuristic with fractions is judged as a naive program judges it" {
    oracle=$ROOT/tests/lab/oracle.py
    run -1 tilejudge lab audit "$oracle" --size 2x3 --json
    assert_equal "$(query_output '{overestimates, shallowest: .counterexamples.admissible.distance,
        inconsistent_moves,
        shallowest_move: (.counterexamples.consistent | .distance + .neighbour.distance)}
        + (.standards.misplaced | {higher, lower})')" "$(/usr/bin/python3 -B "$oracle" audit)"
}

@test "admissible, consistent and zero at the goal are three separate findings" {
    write_heuristic 'puts(n == 360 ? "21" : "0");'
    run -1 tilejudge lab audit h.c --size 2x3
    assert_contains "$output" $'admissible        yes\nconsistent        no'
    assert_contains "$output" $'falls from 21 to 0:\n    4 5 x   ->   4 5 3\n    1 2 3        1 2 x'
    write_heuristic 'puts("-1");'
    run -1 tilejudge lab audit h.c --size 2x3
    assert_contains "$output" $'goal  no: it is -1\nadmissible        yes\nconsistent        yes'
}

# bats test_tags=slow
@test "a larger size gets a sample that reaches deep boards" {
    write_heuristic 'printf("%d\n", manhattan > 26 ? 99 : manhattan);'
    run -1 "$FAST" lab audit h.c --size 4x4 --count 100 --json
    assert_equal "$(query_output '[.exhaustive, .admissible, .consistent]')" '[false,false,false]'
    assert_equal "$(query_output .counterexamples.admissible.distance)" \
        "$(query_output .counterexamples.admissible.board | tr -d '"' | "$FAST" solve --print count)"
    assert_equal "$(query_output '.astar.expanded == .standards.manhattan.expanded')" true
}

@test "an audit of a sample claims no proof" {
    write_heuristic 'puts("0");'
    run -0 "$FAST" lab audit h.c --size 2x5 --count 10
    assert_contains "$output" 'admissible        on these boards'
    assert_contains "$output" 'This is no proof'
}

# assert_audit_fails VERDICT MESSAGE [OPTION...]
assert_audit_fails() {
    run -1 tilejudge lab audit h.c --size 2x3 --json "${@:3}"
    assert_equal "$(query_output .verdict)" "\"$1\""
    assert_contains "$(query_output .message)" "$2"
}

@test "a crash names its board, although the output before it was lost" {
    write_heuristic 'if (!strcmp(line, "3 x 1 4 5 2\n")) { fputs("oh no", stderr); abort(); } puts("0");'
    assert_audit_fails RE 'on the board 3 x 1 4 5 2 (line '
    assert_equal "$(query_output '[.board, .errors]')" '["3 x 1 4 5 2","oh no"]'
    write_heuristic 'puts("0");' 'return 3;'
    assert_audit_fails RE 'after the last board'
}

@test "a short output names the board that has no number" {
    write_heuristic 'if (strcmp(line, "3 x 1 4 5 2\n")) puts("0");'
    assert_audit_fails WA 'printed 359 numbers for 360 boards, and none for 3 x 1 4 5 2'
    write_heuristic 'puts("0"); break;'
    assert_audit_fails WA 'none for 1 2 x 4 5 3 (line 2 of the input); it must read until the input ends'
}

@test "what is not a number, or is one too many, is quoted with its board" {
    write_heuristic 'puts(n == 2 ? "nan" : "0");'
    assert_audit_fails WA "for the board 1 2 x 4 5 3 (line 2 of the input) the program printed 'nan'"
    write_heuristic 'puts("0");' 'puts("7");'
    assert_audit_fails WA "the program went on with '7'"
}

# bats test_tags=slow
@test "a line with more than its number names that line's board" {
    write_heuristic 'puts(n >= 2 ? "0 0" : "0");'
    assert_audit_fails WA 'for the board 1 2 x 4 5 3 (line 2 of the input) the program printed more than a number'
    write_heuristic 'printf("%s0\n", line);'
    assert_audit_fails WA 'for the board 1 2 3 4 5 x (line 1 of the input) the program printed more than a number'
}

@test "a program that does not build or does not end is told so" {
    write_heuristic 'nonsense'
    assert_audit_fails CE nonsense
    write_heuristic 'for (;;);'
    assert_audit_fails TLE 'before its output reached the board 1 2 3 4 5 x' --time 100ms
    run -2 tilejudge lab audit missing.c --size 2x2
    assert_contains "$output" missing.c
}
