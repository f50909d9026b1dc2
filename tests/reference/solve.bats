#!/usr/bin/env bats

load ../support/common

@test "a line for each board: a path, nothing, or unsolvable" {
    printf '1 2 3 4 x 6 7 5 8\n12345678x\n2 1 3 4 5 6 7 8 0\n' >boards
    run -0 tilejudge solve boards
    assert_equal "$output" $'dr\n\nunsolvable'
    run -0 tilejudge solve --print count - <boards
    assert_equal "$output" $'2\n0\n-1'
}

@test "every algorithm finds the same 31 moves" {
    expected=$(tilejudge solve <<<8672543x1)
    assert_equal "${#expected}" 31
    for algorithm in astar table idastar; do
        assert_equal "$(tilejudge solve --algorithm "$algorithm" --jobs 2 <<<8672543x1)" "$expected"
    done
}

@test "the board files of the course labs" {
    assert_equal "$(printf '3\n 0  1  3\n 4  2  5\n 7  8  6\n' | tilejudge solve)" rdrd
    assert_equal "$(tilejudge solve --goal blank-first <<<1,2,5,3,4,0,6,7,8)" ull
    assert_equal "$(printf '# solvable\n3\n1 0 3 # top\n8 2 4\n7 6 5\n' | tilejudge solve --goal snail)" d
    assert_equal "$(tilejudge solve --print count <<<'[[4,1,2],[5,0,3]]')" 5
}

@test "files from Windows" {
    export TILEJUDGE_ENCODING=gb18030
    for encoding in UTF-16 UTF-32 GB18030; do
        printf '八数码\r\n1，2，3\r\n4，0，6\r\n7，5，8\r\n' | iconv -f UTF-8 -t "$encoding" >boards
        assert_equal "$(tilejudge solve boards)" dr
        mkdir -p problem
        printf 'format: 1 # 格式\r\nanswer:\r\n  unsolvable: 无解\r\n' |
            iconv -f UTF-8 -t "$encoding" >problem/puzzle.yaml
        assert_equal "$(tilejudge solve -p problem <<<'2 1 3 4 5 6 7 8 x')" 无解
    done
}

@test "the size comes from --size, the goal or the file" {
    assert_equal "$(tilejudge solve --size 3x2 <<<123054)" d
    assert_equal "$(tilejudge solve --goal 12/34/50 <<<123054)" d
    assert_equal "$(tilejudge solve --goal 123450 <<<12/30/54)" d
    assert_equal "$(printf '2\n1 2\n0 3\n3\n123456078\n2\n1 0\n3 2\n' | tilejudge solve)" $'r\nrr\nd'
}

@test "a faulty board is named, and nothing is printed" {
    printf '123456708\n123456778\n' >boards
    run -2 tilejudge solve boards
    assert_equal "$output" "tilejudge: boards:2: tile 7 appears twice, and the blank is missing"
    run -2 tilejudge solve missing
    assert_contains "$output" "missing"
    run -2 tilejudge solve --goal 123456778 <<<123456708
    assert_contains "$output" "--goal: tile 7 appears twice"
}

@test "options that contradict each other are refused" {
    for options in '-p acwing179 --size 3x3' '-p acwing179 --print count' '-p acwing179 --fast' \
        '--fast --algorithm astar' '--prepare file' '--size 0x9' '--goal snial' '--print all' 'a b'; do
        read -ra words <<<"$options"
        run -2 tilejudge solve "${words[@]}" <<<'1 2 3 4 5 6 7 x 8'
    done
}

@test "with a problem, spacing is ignored and the input rules are enforced" {
    assert_equal "$(printf '\xef\xbb\xbf 1  2 3 4 x 6 7 5 8 \r\n' | tilejudge solve -p acwing179)" dr
    mkdir problem
    printf 'format: 1\nanswer: {unsolvable: null, letters: UDLR}\n' >problem/puzzle.yaml
    run -0 tilejudge solve -p problem --show <<<'1 2 3 4 5 6 7 x 8'
    assert_contains "$output" "move 1, 'R'"
    for option in --jobs=1 --why; do
        run -2 tilejudge solve -p problem "$option" <<<'2 1 3 4 5 6 7 8 x'
        assert_contains "$output" "standard input:1:"
    done
}

@test "with a problem, --show and --why describe the jury's answer" {
    tilejudge gen -p poj3240 --size 6x6 --solvable >in
    tilejudge solve -p poj3240 in >answer
    tilejudge solve -p poj3240 --why in | cmp - answer
    tilejudge solve -p poj3240 --show in | grep -v '^ ' | cmp - answer

    mkdir problem
    printf 'format: 1\ninput: {max_depth: 20}\nanswer: {unsolvable_above: 1}\n' >problem/puzzle.yaml
    run -0 tilejudge solve -p problem --show <<<'1 2 3 4 5 6 x 7 8'
    assert_equal "$output" unsolvable
}

@test "a template written as a block gives no extra line" {
    mkdir problem
    printf 'format: 1\nanswer:\n  solvable: |\n    Case #{case}: {count}\n    {path}\n' >problem/puzzle.yaml
    tilejudge solve -p problem <<<'1 2 3 4 5 6 7 x 8' >answer
    printf 'Case #1: 1\nr\n' | cmp - answer
}

@test "--why counts the blank's row on a board of even width" {
    run -0 tilejudge solve --why <<<'1 2 3 4 5 6 7 8 9 10 11 0 12 13 14 15'
    assert_contains "$output" "0 + 1, which is odd"
}

@test "a board beyond the search stops at --timeout, and --fast solves it" {
    echo 0 {24..1} >board
    run -2 "$FAST" solve --timeout 200ms board
    assert_contains "$output" "board:1:"
    mkdir problem
    printf 'format: 1\nboard: {rows: 5, columns: 5, blank: 0}\nanswer: {accept: any}\n' \
        >problem/puzzle.yaml
    tilejudge solve --fast board >path
    assert_not_contains "$(cat path)" unsolvable
    tilejudge check -p problem board path
}

# bats test_tags=slow
@test "too many boards are refused" {
    run -2 "$FAST" solve < <(yes 1230 | head -n 4000001)
    assert_contains "$output" "at most 4000000 boards"
}

@test "limits are refused by name" {
    run -2 tilejudge solve --size 4001x2 <<<1230
    assert_contains "$output" "1 to 4000"
    mkdir problem
    printf 'title: %s' "$(printf '[%.0s' {1..5000})" >problem/puzzle.yaml
    run -2 tilejudge solve -p problem </dev/null
    assert_contains "$output" "nested more than 16 deep"
    truncate -s 17M problem/puzzle.yaml
    run -2 tilejudge solve -p problem </dev/null
    assert_contains "$output" "16 MiB"
}
