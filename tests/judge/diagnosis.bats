#!/usr/bin/env bats
load ../support/common

# One program, whose mistake is chosen by a macro. It reads boards until the input ends.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >solver.txt <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int t[9], depth, blank, solvable, number;
static char path[99];
static int estimate(void) {
    int h = 0;
    for (int i = 0; i < 9; i++)
        if (t[i]) h += abs(i / 3 - (t[i] - 1) / 3) + abs(i % 3 - (t[i] - 1) % 3);
    return h;
}
static int search(int cell, int from, int g) {
    int h = estimate();
    path[g] = 0;
    if (!h || g + h > depth) return !h;
    for (int m = 0; m < 4; m++) {
        int to = cell + (int[]){-3, 3, -1, 1}[m];
        if (to < 0 || to > 8 || to == from || (m > 1 && to / 3 != cell / 3)) continue;
        t[cell] = t[to], t[to] = 0, path[g] = "udlr"[m];
        if (search(to, cell, g + 1)) return 1;
        t[to] = t[cell], t[cell] = 0;
    }
    return 0;
}
static void rename_moves(const char *to) {
    for (char *c = path; solvable && *c; c++) *c = to[strchr("udlr", *c) - "udlr"];
}
int main(void) {
    for (char c; number++, 1;) {
        int inversions = 0;
        for (int i = 0; i < 9; i++) {
            if (scanf(" %c", &c) != 1) return 0;
            if (!(t[i] = c == 'x' ? 0 : c - '0')) blank = i;
            for (int k = 0; k < i; k++) inversions += t[i] && t[k] > t[i];
        }
        solvable = inversions % 2 == 0;
        for (depth = 0; solvable && !search(blank, -1, 0);) depth++;
        if (!solvable) strcpy(path, "unsolvable");
        MISTAKE;
        puts(path);
    }
}
END
    write_problem
}

# write_problem [LINE...]: the lines come last, so they are more groups or other sections.
write_problem() {
    mkdir -p p
    cat >p/puzzle.yaml <<'END'
format: 1
limits: {time: 300ms}
groups:
  - {name: near, boards: [1234567x8, 12345678x, 123456x78]}
  - {name: corner, boards: [x23145786, x13425786]}
  - {name: middle, tests: 3, depth: 6-8}
  - {name: far, tests: 2, depth: 15-16}
  - {name: odd, boards: [2134567x8, 21345678x]}
END
    printf '%s\n' "$@" >>p/puzzle.yaml
}

# write_multi_case_problem [GROUP...]
write_multi_case_problem() {
    printf '%s\n' 'format: 1' 'input: {cases: until-eof}' 'groups:' \
        '  - {name: a, cases: 3, boards: [x23145786, 1234567x8, 123456x78]}' \
        '  - {name: b, cases: 3, boards: [x13425786, 12345x786, 1234x5786]}' "$@" >p/puzzle.yaml
}

write_program() {
    { echo "#define MISTAKE $2" && cat solver.txt; } >"$1"
}

get_field() {
    jq -r ".submissions[0] | $1" result.json
}

# assert_diagnosis KIND MISTAKE [OPTION...]: the kind may be null.
assert_diagnosis() {
    write_program a.c "$2"
    run -1 --separate-stderr "$QUICK" grade p a.c --json "${@:3}"
    echo "$output" >result.json
    [[ $(get_field .verdict) != CE ]] || { get_field .message && false; }
    assert_equal "$(get_field .diagnosis.kind)" "$1"
}

assert_diagnosis_contains() {
    assert_contains "$(get_field .diagnosis.message)" "$1"
}

assert_hints() {
    assert_equal "$(get_field '[.tests[].hint // empty] | unique | join(" ")')" "$1"
}

LONGER='if (solvable && depth > 5 && depth != 7) strcat(path, "lr")'

# The slow tests check each kind's exceptions. Later fast tests cover the two kinds missing here.
@test "each pattern of failures gets its diagnosis" {
    assert_diagnosis solved-board 'if (solvable && !depth) strcpy(path, "no path found")'
    assert_diagnosis blank-cell 'if (blank == 0) abort()'
    assert_diagnosis deep-boards 'if (depth > 10) strcpy(path, "unsolvable")'
    assert_diagnosis ignores-input 'strcpy(path, "Demo: r rr rrdd unsolvable")'
    write_multi_case_problem
    assert_diagnosis later-cases 'if (number > 1) strcat(path, "u")'
}

# bats test_tags=slow
@test "unsolvable-boards, unless one is passed or another board is failed" {
    assert_diagnosis unsolvable-boards 'if (!solvable) abort()'
    assert_diagnosis_contains "fails all 2 tests with an unsolvable board, and no other"
    assert_equal "$(get_field '.diagnosis | [.message_id, .message_args] | tojson')" '["diagnosis.unsolvable-boards",[2]]'
    assert_diagnosis null 'if (!solvable || depth == 2) abort()'
    write_problem '  - {name: third, boards: [213456x78]}'
    assert_diagnosis null 'if (!solvable && blank != 6) abort()'
}

# bats test_tags=slow
@test "solved-board needs one failure, and gets no hint about other text" {
    assert_diagnosis solved-board 'if (solvable && !depth) strcpy(path, "no path found")'
    assert_hints ""
    assert_diagnosis null 'if (solvable && depth < 2) abort()'
}

# bats test_tags=slow
@test "blank-cell needs two different boards" {
    assert_diagnosis blank-cell 'if (blank == 0) abort()'
    assert_diagnosis_contains "row 1, column 1"
    printf '%s\n' 'format: 1' 'groups: [{name: a, boards: [x23145786, 1234567x8]},' \
        '  {name: b, boards: [x23145786]}]' >p/puzzle.yaml
    assert_diagnosis null 'if (blank == 0) abort()'
}

# bats test_tags=slow
@test "deep-boards, unless a deeper board is passed or only trivial ones are" {
    assert_diagnosis deep-boards 'if (depth > 10) strcpy(path, "unsolvable")'
    assert_diagnosis_contains "fails all 2 tests with a board that needs more than 8 moves, and no other"
    assert_diagnosis null 'if (depth > 5 && depth < 16) abort()'
    assert_diagnosis null 'if (depth > 2) abort()'
}

# bats test_tags=slow
@test "longer-paths, unless there is one failure or one of another kind" {
    assert_diagnosis longer-paths "$LONGER"
    assert_diagnosis null 'if (depth == 16) strcat(path, "lr")'
    assert_diagnosis null "$LONGER; if (depth == 2) strcat(path, \"l\")"
}

# bats test_tags=slow
@test "counts show longer paths by their parity, and a lower bound is no cap on depth" {
    write_problem 'answer: {solvable: "{count}"}'
    assert_diagnosis longer-paths 'if (solvable) sprintf(path, "%d", depth + 2 * (depth > 5))'
    assert_diagnosis null 'if (solvable) sprintf(path, "%d", depth - 4 * (depth > 10))'
    assert_diagnosis deep-boards 'if (solvable) sprintf(path, "%d", depth > 10 ? 10 : depth)'
}

# bats test_tags=slow
@test "ignores-input gets no hint, and a silent program no diagnosis" {
    assert_diagnosis ignores-input 'strcpy(path, "Demo: r rr rrdd unsolvable")'
    assert_hints ""
    assert_diagnosis null 'return 0'
}

# bats test_tags=slow
@test "later-cases is claimed only if the failed cases pass alone" {
    write_multi_case_problem
    assert_diagnosis later-cases 'if (number > 1) strcat(path, "u")'
    assert_diagnosis later-cases 'if (number > 1) return 0'
    assert_diagnosis null 'if (depth == 1) strcat(path, "u")'
}

# bats test_tags=slow
@test "a crash among many cases counts only if as many were passed elsewhere" {
    write_multi_case_problem '  - {name: c, tests: 2, cases: 3, solvable: mixed}'
    assert_diagnosis unsolvable-boards 'if (!solvable) abort()'
    write_multi_case_problem '  - {name: c, tests: 2, cases: 6, solvable: mixed}'
    assert_diagnosis null 'if (number > 3) abort()'
}

# bats test_tags=slow
@test "failing the whole of a group with its own rules says nothing about its boards" {
    printf '%s\n' 'format: 1' 'groups: [{name: a, tests: 3, depth: 6-8},' \
        '  {name: b, tests: 2, depth: 15-16, output_file: out.txt}]' >p/puzzle.yaml
    assert_diagnosis null ''
}

@test "there is none when --stop-early left tests out" {
    assert_diagnosis null "$LONGER" --stop-early
}

@test "hidden groups neither give a diagnosis or a hint, nor change one" {
    write_problem '  - {name: secret, hidden: true, tests: 2, depth: 20-21}'
    assert_diagnosis null 'if (depth > 18) rename_moves("durl")'
    assert_hints ""
    assert_diagnosis unsolvable-boards 'if (!solvable || depth > 18) abort()'
    assert_diagnosis_contains "all 2 tests"
    assert_diagnosis_contains "Hidden tests are not counted"
}

# bats test_tags=slow
@test "the hint is the one that fits every wrong answer" {
    # From the goal to the start. On a one-move board that is also the tile's move.
    assert_diagnosis null 'rename_moves("durl"); for (int i = 0; i < depth / 2; i++) c = path[i], path[i] = path[depth - 1 - i], path[depth - 1 - i] = c'
    assert_hints goal-to-start
    assert_contains "$(get_field '.tests[0].message')" "Hint: these moves lead from the goal"
    assert_diagnosis null 'rename_moves(depth % 2 ? "durl" : "lrud")'
    assert_hints ""
    assert_diagnosis null 'rename_moves("durl"); if (!solvable) abort()'
    assert_hints tile-moves
}

# bats test_tags=slow
@test "extra-text needs strong evidence" {
    assert_diagnosis null 'printf("Board? ")'
    assert_hints extra-text
    write_problem 'answer: {solvable: "{count}"}'
    assert_diagnosis null 'if (solvable) sprintf(path, "%d moves, 99 nodes", depth)'
    assert_hints extra-text
    assert_diagnosis null 'for (int i = 0; i < 20 + blank; i++) printf("step %d\n", i)'
    assert_hints ""
}

# bats test_tags=slow
@test "a heuristic gets no diagnosis" {
    printf 'import sys\nfor line in sys.stdin: print(99)\n' >h.py
    run -1 --separate-stderr "$FAST" grade heuristiclab h.py --json
    assert_equal "$(jq -c '.submissions[0] | [.verdict, .diagnosis]' <<<"$output")" '["WA",null]'
}

@test "it leads each report, and its commands run as they are printed" {
    mkdir private
    local name="-it's \$(touch oops).c"
    write_program "private/$name" "$LONGER"
    run -1 tilejudge grade p "private/$name" --html a.html --gradescope g.json
    assert_equal "${lines[2]}" "  Diagnosis: longer-paths"
    assert_equal "${lines[5]}" "      tilejudge lab audit heuristic.c"
    PATH=${FAST%/*}:$PATH run -1 bash -c "${lines[4]}"
    assert_contains "$output" "wrong answer"
    [[ ! -e oops ]]
    [[ $(jq -r .output g.json) == "Diagnosis: The program fails"* ]]
    assert_contains "$(jq -r .output g.json)" "tilejudge stress p './-it'\\''s \$(touch oops).c'"
    assert_contains "$(<a.html)" '"kind":"longer-paths"'
    assert_not_contains "$(cat a.html g.json)" private/
}

# bats test_tags=slow
@test "a class stores it, and its page counts students by it" {
    mkdir class
    write_program class/ann.c "$LONGER"
    run tilejudge grade p --class class --out out
    jq '.submissions[0].diagnosis' out/results.json >first.json
    run tilejudge grade p --class class --out out
    assert_contains "$output" "1 reused"
    assert_contains "$output" longer-paths
    assert_equal "$(jq '.submissions[0].diagnosis' out/results.json)" "$(<first.json)"
    assert_equal "$(jq -r '.commands[0]' first.json)" "tilejudge stress p ann.c"
    assert_contains "$(<out/index.html)" '"mistakes":["longer-paths"]'
}
