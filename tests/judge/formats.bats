#!/usr/bin/env bats
# The input formats of real judges. Each problem is checked on its sample, and then goes through the
# generator, the validator, the checker and the exported checker and validator.

load ../support/common

# write_problem NAME LINE...: a problem with these lines of puzzle.yaml.
write_problem() {
    mkdir "$1"
    printf '%s\n' 'format: 1' "${@:2}" >"$1/puzzle.yaml"
}

# write_sample INPUT ANSWER WRONG_OUTPUT: of the first test of p. Backslash escapes are expanded.
write_sample() {
    printf '%b' "$1" >sample.in
    printf '%b' "$2" >sample.ans
    printf '%b' "$3" >wrong.out
}

assert_format_works() {
    "$FAST" build p
    cmp sample.in p/data/sample/001.in
    cmp sample.ans p/data/sample/001.ans
    tilejudge validate -p p p/data/*/*.in
    run -1 tilejudge check -p p sample.in wrong.out
}

# Needs the tests in p/data.
assert_exports_work() {
    local input
    "$FAST" export p --to checker --as testlib --out checker.c
    "$FAST" export p --to validator --as testlib --out validator.c
    cc -std=c99 checker.c -o checker
    cc -std=c99 validator.c -o validator
    for input in p/data/*/*.in; do
        ./validator <"$input"
        ./checker "$input" "${input%in}ans" "${input%in}ans"
    done
    run ./checker sample.in wrong.out sample.ans
    ((status == 1 || status == 2))
}

write_baekjoon_11112() {
    write_problem p 'board: {blank: "#"}' \
        'input: {layout: packed-grid, cases: counted, blank_line_after: true}' \
        'answer: {solvable: "{count}", unsolvable: impossible}' 'groups:' \
        '- {name: sample, cases: 2, boards: ["123/4#5/786", "213/456/78#"]}' \
        '- {name: random, cases: 20, solvable: mixed}'
    write_sample '2\n123\n4#5\n786\n\n213\n456\n78#\n\n' '2\nimpossible\n' '4\nimpossible\n'
}

@test "Baekjoon 11112: packed rows, and an empty line after each case" {
    write_baekjoon_11112
    assert_format_works
    run -1 tilejudge validate -p p <<<$'1\n123\n4#5\n786'
    assert_contains "$output" 'add an empty line at the end'
    run -1 tilejudge validate -p p <<<$'1\n123\n4#\n786\n'
    assert_contains "$output" ':3: found 2 tiles, but a row of a 3x3 board has 3'
}

write_codeforces_645a() {
    write_problem p 'board: {rows: 2, columns: 2, tiles: [A, B, C], blank: X, goal: per-case}' \
        'input: {layout: packed-grid}' 'answer: {solvable: "YES", unsolvable: "NO"}' 'groups:' \
        '- {name: sample, boards: [{start: AB/XC, goal: XB/AC}]}' \
        '- {name: traps, tests: 10, traps: classic-2}'
    write_sample 'AB\nXC\nXB\nAC\n' 'YES\n' 'NO\n'
}

@test "Codeforces 645A: tiles with names" {
    write_codeforces_645a
    assert_format_works
    assert_equal "$(printf 'AB\nXC\nAC\nBX\n' | tilejudge solve -p p)" NO
    run -1 tilejudge validate -p p <<<$'AA\nXC\nXB\nAC'
    assert_contains "$output" 'tile A appears twice, and tile B is missing'
    run -1 tilejudge validate -p p <<<$'A2\nXC\nXB\nAC'
    assert_contains "$output" "'2' is not a tile"
}

write_baekjoon_25140() {
    write_problem p 'board: {blank: X}' 'input: {layout: grid}' \
        'answer: {solvable: "{count}\n{path}", path: tiles, unsolvable: "-1"}' 'groups:' \
        '- {name: sample, boards: [1 2 3 4 X 5 7 8 6]}' '- {name: random, tests: 4, solvable: mixed}'
    write_sample '1 2 3\n4 X 5\n7 8 6\n' '2\n5 6\n' '2\n6 5\n'
}

@test "Baekjoon 25140: the count, then the tiles moved" {
    write_baekjoon_25140
    assert_format_works
}

write_hackerrank() {
    write_problem p 'board: {rows: 3-4, columns: 3-4, blank: 0, goal: blank-first}' \
        'input: {layout: column, size: side}' \
        'answer: {solvable: "{count}\n{path}", unsolvable: null, path: words, separator: "\n",' \
        '  words: [UP, DOWN, LEFT, RIGHT]}' 'groups:' \
        '- {name: sample, boards: [1 4 2 3 0 5 6 7 8]}' '- {name: random, tests: 4, depth: 0-12}'
    write_sample '3\n1\n4\n2\n3\n0\n5\n6\n7\n8\n' '2\nUP\nLEFT\n' '2\nLEFT\nUP\n'
}

@test "HackerRank N Puzzle: a tile a line, and a word a line" {
    write_hackerrank
    assert_format_works
}

write_acwing_108() {
    write_problem p 'board: {rows: 1-499, columns: 1-499, odd_side: true, blank: 0, goal: per-case}' \
        'input: {layout: grid, size: side, cases: until-eof}' \
        'answer: {solvable: TAK, unsolvable: NIE}' 'groups:' \
        '- {name: sample, boards: [{size: 1x1, start: 0, goal: 0}]}' \
        '- {name: traps, cases: 30, traps: classic-2}' \
        '- {name: random, cases: 20, size: 1-5x1-5, solvable: mixed}'
    write_sample '1\n0\n0\n' 'TAK\n' 'NIE\n'
}

@test "AcWing 108: odd squares, from a side of 1" {
    write_acwing_108
    assert_format_works
}

write_jutge_p27048() {
    write_problem p 'board: {rows: 1-2, columns: 1-6, blank: 0}' \
        'input: {layout: grid, size: rows-columns, cases: until-eof}' \
        'answer: {solvable: "We need {count} steps.", unsolvable: "There is no solution."}' \
        'groups:' '- name: sample' '  cases: 2' \
        '  boards: [{size: 1x6, start: 1 2 3 4 0 5}, {size: 1x4, start: 2 3 1 0}]' \
        '- {name: traps, cases: 30, traps: classic-2}' \
        '- {name: random, cases: 20, size: 1-2x1-4, solvable: mixed}'
    write_sample '1 6\n1 2 3 4 0 5\n1 4\n2 3 1 0\n' 'We need 1 steps.\nThere is no solution.\n' \
        'We need 1 steps.\nWe need 4 steps.\n'
}

@test "Jutge P27048: in a single row the tiles keep their order" {
    write_jutge_p27048
    assert_format_works
}

write_uva_13297() {
    write_problem p 'board: {rows: 2-50, columns: 2-50, blank: "{cells}"}' \
        'input: {layout: grid, size: rows-columns, cases: until-eof}' \
        'answer: {solvable: "Y", unsolvable: "N"}' 'groups:' \
        '- {name: sample, cases: 2, boards: [1 2 4 3, {size: 2x3, start: 2 1 3 4 5 6}]}' \
        '- {name: random, cases: 20, solvable: mixed}'
    write_sample '2 2\n1 2\n4 3\n2 3\n2 1 3\n4 5 6\n' 'Y\nN\n' 'Y\nY\n'
}

@test "UVa 13297: the blank is the number of cells" {
    write_uva_13297
    assert_format_works
    run -1 tilejudge validate -p p <<<$'2 2\n1 2\n0 3'
    assert_contains "$output" "'0' is not a tile; write a number, or 4 for the blank"
}

write_uva_11794() {
    write_problem p 'board: {blank: 0}' 'input: {layout: grid, cases: counted}' \
        'answer: {solvable: "Case {case}: {path}", unsolvable: "Case {case}: No way!", accept: any,' \
        '  solved: "Case {case}: No move needed!", letters: UDLR}' 'groups:' \
        '- {name: sample, cases: 2, boards: [123456780, 123456708]}' \
        '- {name: random, cases: 20, solvable: mixed}'
    write_sample '2\n1 2 3\n4 5 6\n7 8 0\n1 2 3\n4 5 6\n7 0 8\n' 'Case 1: No move needed!\nCase 2: R\n' \
        'Case 1:\nCase 2: R\n'
}

@test "UVa 11794: other wording for a solved board" {
    write_uva_11794
    assert_format_works
}

# bats test_tags=slow
@test "commas between the tiles, and a promise that no board is solved" {
    write_problem p 'board: {blank: 0}' 'input: {separator: ",", min_depth: 1}' 'groups:' \
        '- {name: sample, boards: [123456708]}' '- {name: shallow, tests: 5, depth: 1-2}'
    write_sample '1,2,3,4,5,6,7,0,8\n' 'r\n' 'l\n'
    assert_format_works
    assert_exports_work
    assert_equal "$(tilejudge solve -p p <<<'1, 2, 3, 4, 5, 6, 7, 0, 8')" r
    run -1 tilejudge validate -p p <<<'1 2 3 4 5 6 7 0 8'
    assert_contains "$output" "write ',' between the tiles"
    run -1 tilejudge validate -p p <<<1,2,3,4,5,6,7,8,0
    assert_contains "$output" input.min_depth
    run -3 ./validator <<<1,2,3,4,5,6,7,8,0
}

@test "a packed board may have a dot as its blank" {
    write_problem p 'board: {blank: ".", goal: ".12345678"}' 'input: {layout: packed}' \
        'groups: [{name: sample, boards: ["1.2345678"]}]'
    tilejudge build p
    assert_equal "$(cat p/data/sample/001.{in,ans})" $'1.2345678\nl'
}

@test "messages, pictures and saved tests use the tiles' names" {
    write_problem p 'board: {rows: 2, columns: 2, tiles: [A, B, C], blank: "#"}' \
        'groups: [{name: sample, boards: ["A B # C"]}]'
    echo 'A B # C' >in
    run -1 tilejudge check -p p in - <<<l
    assert_contains "$output" 'the board A B / # C'
    assert_contains "$output" $'    A B\n    # C'
    assert_contains "$(tilejudge solve -p p --show in)" 'tile C slides left'

    echo 'int puts(const char *); int main(void) { puts("r"); }' >right.c
    run -1 "$FAST" stress p right.c --add
    assert_contains "$(<p/puzzle.yaml)" 'boards: [A B C _]'
    run -1 "$FAST" grade p right.c
    assert_contains "$output" 'before move 1  A B'
    run -1 "$FAST" grade p right.c --json
    assert_equal "$(jq -r '.submissions[0].tests[1].evidence.replay.tile_names' <<<"$output")" 'A B C'
}

@test "stress keeps input.min_depth, and works on single rows" {
    echo 'int puts(const char *); int main(void) { puts("unsolvable"); }' >never.c
    write_problem deep 'board: {rows: 2, columns: 3}' 'input: {min_depth: 4}'
    run -1 "$FAST" stress deep never.c --json
    assert_equal "$(jq -c '[.moves, .smallest]' <<<"$output")" '[4,true]'
    write_problem row 'board: {rows: 1, columns: 5}' 'input: {min_depth: 2}'
    run -1 "$FAST" stress row never.c --json
    assert_equal "$(jq -r .input <<<"$output")" '1 2 x 3 4'
}

@test "a number before each board is skipped when --size disambiguates it" {
    printf ' 1   1 2 3 4 5 6 7 0 8\n 2   1 2 3 4 5 0 7 8 6\n10.  1 2 3 4 5 6 7 8 0\n' >numbered
    assert_equal "$(tilejudge solve --size 3x3 --print count numbered)" $'1\n1\n0'
    run -2 tilejudge solve numbered
    # A tile typed twice is not a board number.
    run -2 tilejudge solve --size 3x3 <<<$'1 2 3 4 5 6 7 0 8\n1 1 2 3 4 5 6 7 0 8'
    assert_contains "$output" ':2: found 10 tiles'
}

write_board_paths() {
    write_problem p 'board: {rows: 2, columns: 2, tiles: [Aa, B, C], blank: "."}' \
        'input: {layout: grid, separator: "|"}' 'answer: {path: boards}' \
        'groups: [{name: sample, boards: ["Aa B . C"]}, {name: random, tests: 5}]'
    write_sample 'Aa|B\n.|C\n' 'Aa|B\n.|C\n\nAa|B\nC|.\n' 'Aa|B\n.|C\n\n.|B\nAa|C\n'
}

@test "boards as paths use the names, the separator and the blank of the input" {
    write_board_paths
    assert_format_works
    write_problem q 'board: {rows: 2, columns: 2, tiles: [Aa, B, C]}' 'answer: {path: tiles}'
    assert_equal "$(tilejudge solve -p q <<<'x B Aa C')" 'Aa C'
    run -1 tilejudge check -p q <(echo x B Aa C) - <<<'C Aa'
    assert_contains "$output" 'move 1 slides tile C, which is not next to the blank'
}

@test "new starts from the newest set of traps" {
    tilejudge new mine --from acwing179
    assert_contains "$(<mine/puzzle.yaml)" 'traps: classic-2'
    assert_not_contains "$(<mine/puzzle.yaml)" classic-1
}

# bats test_tags=slow
@test "the exported checker and validator support each format" {
    for format in baekjoon_11112 codeforces_645a baekjoon_25140 hackerrank acwing_108 \
        jutge_p27048 uva_13297 uva_11794 board_paths; do
        mkdir "$BATS_TEST_TMPDIR/$format"
        cd "$BATS_TEST_TMPDIR/$format"
        "write_$format"
        tilejudge build p
        assert_exports_work
    done
}
