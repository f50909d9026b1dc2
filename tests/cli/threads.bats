#!/usr/bin/env bats
# Each command that uses threads, under ThreadSanitizer, which ends a program that races with 99.
# bats file_tags=slow
load ../support/common
load ../support/small_problem

# The sanitizer cannot start where the kernel randomises addresses too widely.
run_under_tsan() {
    TSAN_OPTIONS='exitcode=99 halt_on_error=1' XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache \
        setarch -R "$ROOT/build/thread/tilejudge" "$@" --jobs 2
}

@test "solving has no data race" {
    "$FAST" gen --size 3x3 --count 40 --seed one >small
    run -0 run_under_tsan solve small
    "$FAST" gen --size 3x4 --count 4 --depth 30 --seed one >large
    run -0 run_under_tsan solve --size 3x4 large
    run -0 run_under_tsan lab compare --depth 4-8 --count 2
}

@test "building and verifying tests has no data race" {
    write_problem 'seed: threads' 'groups: [{name: random, tests: 6}, {name: traps, tests: 8, traps: classic-1}]'
    write_solver p/submissions/accepted/right.c
    run -0 run_under_tsan build p
    run -0 run_under_tsan verify p
    write_solver wrong.c 'moves += moves == 20'
    run -1 run_under_tsan stress p wrong.c
}

@test "grading has no data race" {
    write_problem 'seed: threads' 'groups: [{name: random, tests: 6}]'
    write_solver class/ada.c
    write_solver class/bob.c 'moves++'
    echo 'print(1)' >class/cyd.py
    run -0 run_under_tsan grade p class/ada.c
    run -1 run_under_tsan grade p --class class --out out
}
