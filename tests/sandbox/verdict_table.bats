#!/usr/bin/env bats
load ../support/common
load ../support/sandbox

check_table() {
    skip_without_environment "$*"
    TMPDIR=$STAGE/tmp run -0 sh "$ROOT/tests/sandbox/verdicts.sh" "$STAGE" "$@"
    assert_contains "$output" "$(grep -c '^[a-z]' "$STAGE/verdicts.txt") rows with seccomp"
}

# bats test_tags=slow
@test "the verdict table holds as root" {
    check_table root
}

@test "the verdict table holds as an ordinary user" {
    check_table user
}

# bats test_tags=slow
@test "the verdict table holds as root in a container" {
    check_table root container
    assert_not_contains "$output" namespaces
}

# bats test_tags=slow
@test "the verdict table holds as an ordinary user in a container" {
    check_table user container
    assert_not_contains "$output" namespaces
}

@test "a user namespace in which nothing can be mounted is done without" {
    skip_without_environment 'user container'
    assert_contains "$(get_layers 'user no-mount')" landlock
    assert_not_contains "$(get_layers 'user no-mount')" namespaces
}

@test "without seccomp nothing runs" {
    run -3 run_in 'user no-seccomp' "$STAGE/tilejudge-run" --unsafe-expose-my-files echo program-output
    assert_contains "$output" "cannot load a seccomp filter"
    assert_not_contains "$output" program-output
}

@test "with nothing to confine files, a program runs only on request" {
    local bare='user container no-landlock'
    run -3 run_in "$bare" "$STAGE/tilejudge-run" echo hello
    assert_contains "$output" --unsafe-expose-my-files
    assert_not_contains "$output" hello
    run -0 run_in "$bare" "$STAGE/tilejudge-run" --unsafe-expose-my-files echo hello
    assert_equal "$output" hello
}

# run_beside_busy_loops WALL BEHAVIOUR NUMBER: runs a workload on a core that it shares with four others.
run_beside_busy_loops() {
    local core
    core=$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)
    # Each has a session of its own, so that the kernel does not schedule them as one.
    for _ in 1 2 3 4; do
        setsid setpriv --pdeathsig KILL taskset -c "$core" "$STAGE/workload" spin 5000 3>&- &
    done
    run -1 tilejudge run --core 0 --time 20s --wall "$1" --report r -- "$STAGE/workload" "${@:2}"
    for _ in 1 2 3 4; do { kill %% && wait %%; } || true; done
}

# bats test_tags=slow
@test "a wall timeout says whether the program was waiting for a CPU, even in threads that ended" {
    run_beside_busy_loops 600ms spin 20000
    assert_equal "$(jq -c '[.limit, .starved]' r)" '["wall",true]'
    run_beside_busy_loops 600ms short-threads 5000
    assert_equal "$(jq -c '[.limit, .starved]' r)" '["wall",true]'
    run_beside_busy_loops 1s sleep 20000
    assert_equal "$(jq -c '[.limit, .starved]' r)" '["wall",null]'
}

@test "a hard limit on processes is named" {
    run -3 run_in user prlimit --nproc=20 "$STAGE/tilejudge-run" "$STAGE/workload" spin-threads 100
    assert_contains "$output" "'ulimit -Hu' holds its threads and processes to 20"
}

@test "a /proc that hides other processes changes no verdict" {
    ((EUID == 0)) && unshare --mount true || skip "/proc cannot be mounted here"
    run -0 unshare --mount --pid --fork sh -c 'mount -t proc -o hidepid=2 proc /proc && exec "$@"' - \
        env TMPDIR="$STAGE/tmp" "$STAGE/environment" user container -- sh -ec "
            $STAGE/driver repeat 300 $STAGE/empty
            ! $STAGE/tilejudge-run --time 10s $STAGE/workload heap-slowly 100"
    assert_contains "$output" "MLE"
}

@test "a wall timeout says whether the supervisor was held up" {
    mkfifo silence
    tilejudge-run --wall 2s --report r -- sh -c 'echo up; read -r line' <>silence >output_text 3>&- &
    wait_until test -s output_text
    kill -STOP %% || skip "this machine is so busy that the run is already over"
    sleep 0.6
    kill -CONT %%
    wait $! || true
    assert_equal "$(jq -c '[.limit, .starved]' r)" '["wall",true]'
}

# bats test_tags=slow
@test "a sandbox leaks nothing over many runs" {
    run -0 python3 -B "$ROOT/tests/sandbox/soak.py" 200 0
    assert_contains "$output" "200 runs: 0 wrong verdicts"
}
