#!/usr/bin/env bats
# The searches and their tables, at sizes that need the ordinary build. The large 4x4 tables are
# built only with EXHAUSTIVE set; 2x7 takes the same paths in less time.

load ../support/common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_CACHE_HOME=$PWD/cache
    TABLES=$XDG_CACHE_HOME/tilejudge/patterns
}

# split_published NAME: splits a file of ../shared into `boards` and `lengths`.
split_published() {
    skip_without_shared
    cut -d' ' -f1-16 "$SHARED/data/$1.txt" >boards
    cut -d' ' -f17 "$SHARED/data/$1.txt" >lengths
}

solve_4x4() {
    "$FAST" solve --size 4x4 --goal blank-first "$@"
}

# generate_boards SIZE COUNT: writes `boards`.
generate_boards() {
    "$FAST" gen --size "$1" --count "$2" --solvable --seed solver >boards
}

@test "the first three boards of Korf (1985) have the published lengths" {
    printf '%s\n' '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' '13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6' \
        '14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15' >boards
    assert_equal "$(solve_4x4 --print count boards | xargs)" '57 55 59'
}

# bats test_tags=slow
@test "Korf's 100 boards have the published lengths, and the same paths on any number of jobs" {
    split_published korf100
    solve_4x4 --print count boards | cmp - lengths
    solve_4x4 --jobs 1 boards >paths
    awk '{ print length }' paths | cmp - lengths
    for line in 1 2 3 17 88; do
        assert_equal "$(sed -n "${line}p" boards | solve_4x4 --jobs 5)" "$(sed -n "${line}p" paths)"
    done
    assert_no_output find "$TABLES" -size +10M
}

# bats test_tags=slow
@test "on Korf's shortest boards A* finds the same paths" {
    split_published korf100
    paste -d' ' lengths boards | awk '$1 <= 42' | cut -d' ' -f2- >short
    solve_4x4 --algorithm astar short >paths
    assert_equal "$(wc -l <paths)" 4
    solve_4x4 --jobs 3 short | cmp - paths
}

@test "the hardest published boards have the published lengths" {
    [[ -n ${EXHAUSTIVE-} ]] || skip "it builds the large tables; set EXHAUSTIVE=1"
    for name in hard70 antipodes80 korf100; do
        split_published "$name"
        solve_4x4 --print count boards | cmp - lengths
    done
}

# bats test_tags=slow
@test "threads within one 5x5 board find the path that A* finds" {
    echo 1 8 7 9 2  12 22 16 4 5  6 17 3 14 10  11 18 21 20 15  0 13 19 23 24 >board
    "$FAST" solve --size 5x5 --algorithm astar board >expected
    "$FAST" solve --size 5x5 --jobs 3 board | cmp - expected
}

# bats test_tags=slow
@test "the large tables give the same paths, and are used when they are cached" {
    generate_boards 2x7 100
    "$FAST" solve --size 2x7 boards >small
    assert_no_output find "$TABLES" -size +2M
    "$FAST" solve --size 2x7 --prepare
    large=$(find "$TABLES" -size +2M | sort | head -n 1)
    cp "$large" intact

    # Only a run that needs this table detects the corruption.
    printf 'damage' | dd of="$large" bs=1 seek=1000000 conv=notrunc status=none
    "$FAST" solve --size 2x7 boards | cmp - small
    cmp "$large" intact
}

@test "a table that is truncated, changed or swapped for another is rebuilt" {
    generate_boards 3x4 20
    tilejudge solve --size 3x4 boards >expected
    cp -r "$TABLES" intact
    mapfile -t files < <(find "$TABLES" -type f | sort)
    for damage in cut empty last-byte zeros swap; do
        size=$(stat -c %s "${files[0]}")
        case $damage in
        cut) truncate -s -1 "${files[0]}" ;;
        empty) : >"${files[0]}" ;;
        last-byte) printf 'Z' | dd of="${files[0]}" bs=1 seek=$((size - 9)) conv=notrunc ;;
        zeros) head -c "$size" /dev/zero >"${files[0]}" ;;
        swap) cp "${files[1]}" "${files[0]}" ;;
        esac
        run ! diff -r "$TABLES" intact
        tilejudge solve --size 3x4 boards | cmp - expected
        diff -r "$TABLES" intact
    done
}

@test "without a cache the answers are the same, and --prepare says why it cannot work" {
    generate_boards 4x4 3
    "$FAST" solve boards >expected
    touch file
    XDG_CACHE_HOME=$PWD/file "$FAST" solve boards | cmp - expected
    XDG_CACHE_HOME=$PWD/file run -3 "$FAST" solve --size 4x4 --prepare
    assert_contains "$output" "set XDG_CACHE_HOME"
}

solve_in_160_mb() {
    (ulimit -v 160000 && exec "$FAST" solve "$@")
}

@test "with little memory the small tables are used" {
    generate_boards 4x4 3
    "$FAST" solve boards >expected
    solve_in_160_mb boards | cmp - expected
    run -3 solve_in_160_mb --size 4x4 --prepare
    assert_contains "$output" "the large tables need"
}

# bats test_tags=slow
@test "with little memory A* stops with its bound" {
    run -2 solve_in_160_mb --algorithm astar <<<'0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1'
    assert_contains "$output" " MiB); the board needs at least"
}

@test "with little memory the number of jobs is lowered" {
    generate_boards 4x4 40
    "$FAST" solve --print count boards >expected
    (ulimit -v 250000 && exec "$FAST" solve --print count --jobs 64 boards) | cmp - expected
}

@test "processes that build the same tables at once leave them intact" {
    generate_boards 4x4 3
    XDG_CACHE_HOME=$PWD/serial "$FAST" solve boards >expected
    rm -rf "$XDG_CACHE_HOME"
    "$FAST" solve boards >first &
    "$FAST" solve boards | cmp - expected
    wait $!
    cmp first expected
    diff -r "$XDG_CACHE_HOME" serial
}

@test "a short timeout on a hard 4x4 board builds no large tables" {
    run -2 solve_4x4 --timeout 50ms <<<'0 4 8 12 1 5 9 13 2 6 10 14 3 7 11 15'
    assert_contains "$output" "no shortest path found in 50 ms; the board needs at least"
    assert_no_output find "$TABLES" -size +10M
}
