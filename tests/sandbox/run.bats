#!/usr/bin/env bats
load ../support/common

WORKLOAD=$ROOT/build/sandbox/workload

@test "run passes the streams through, from files and from pipes" {
    seq 200000 >numbers
    tilejudge run -- cat <numbers >copy
    cmp numbers copy
    seq 200000 | tilejudge-run cat /dev/stdin | cmp numbers
    run -0 --separate-stderr tilejudge run sh -c 'echo out; echo err >&2'
    # shellcheck disable=SC2154 # bats sets it
    assert_equal "$output/$stderr" out/err
}

@test "run reports in JSON" {
    run -0 tilejudge run --report r -- "$WORKLOAD" exit 0
    assert_equal "$(jq -c keys_unsorted r)" \
        '["format","checksum","verdict","cpu_ms","wall_ms","memory_kib","exit_code","layers"]'
    run -1 tilejudge run --report r -- "$WORKLOAD" abort
    assert_equal "$output$(jq -c '[.verdict, .signal, .exit_code]' r)" '["RE","SIGABRT",null]'
    run -1 tilejudge run --report r -- "$WORKLOAD" exec
    assert_equal "$(jq -c '[.verdict, .syscall, .layers[0]]' r)" '["RF","execve","seccomp"]'
}

@test "without a report, run explains any verdict but OK" {
    run -1 tilejudge run --memory 8MiB "$WORKLOAD" heap 9
    assert_contains "$output" "MLE: over the memory limit"
    run -1 tilejudge run --output 1KiB "$WORKLOAD" print 5000 >/dev/null
    assert_contains "$output" "OLE: over the output limit"
}

@test "run names the limit on files that was met, and what a failed program was refused" {
    run -1 tilejudge run "$WORKLOAD" empty-files 300
    assert_contains "$output" "OLE: over the limit of 256 files"
    run -1 tilejudge run "$WORKLOAD" nest-directories 100
    assert_contains "$output" "OLE: over the limit of 64 nested directories"
    run -1 tilejudge run -- sh -c ': >/tmp/absent/note'
    assert_contains "$output" "after the sandbox had refused writing to /tmp/absent/note"
    # shellcheck disable=SC2016 # for the inner shell
    run -1 tilejudge run -- sh -c ': >note; : >"$TMPDIR/note"; : >/dev/null; exit 1'
    assert_not_contains "$output" refused
}

@test "the environment holds only what --env adds" {
    run -0 tilejudge run --env A=b -- env
    assert_equal "$output" A=b
}

@test "an interpreter gets its script, and other programs only what --read names" {
    echo 'print(int(input()) + 1)' >a.py
    assert_equal "$(echo 41 | tilejudge run --time 10s -- python3 a.py)" 42
    run -1 tilejudge run -- cat "$PWD/a.py"
    run -0 tilejudge run --read . -- cat a.py
    assert_contains "$output" print
}

@test "a reader that goes away ends the program as it would outside" {
    tilejudge run --report r -- yes </dev/null | head -1
    assert_equal "$(jq -r .signal r)" SIGPIPE
}

@test "the limits hold while a shared reader is not reading" {
    local busy='printf %9000s; printf %9000s >&2; while :; do :; done'
    {
        head -c 65536 /dev/zero
        tilejudge run --time 200ms --wall 60s --report r -- sh -c "$busy" </dev/null 2>&1 || true
    } | {
        sleep 0.1
        head -c 4096
        sleep 0.8
        cat
    } >/dev/null
    assert_equal "$(jq -c '[.limit, .cpu_ms < 450]' r)" '["time",true]'
}

@test "an input that cannot be read, as nohup leaves it, is empty" {
    run -0 sh -c 'tilejudge run -- wc -c 0>/dev/null'
    assert_equal "$output" 0
}

@test "a program may ask for an unlimited stack, and recurse in a thread" {
    [[ $(ulimit -Hs) == unlimited ]] || skip "the hard limit on the stack is not unlimited here"
    cat >deep.py <<'END'
import resource, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 28)
def depth(n): return n and 1 + depth(n - 1)
threading.Thread(target=lambda: print(depth(50000))).start()
END
    run -0 tilejudge run --time 10s -- python3 deep.py
    assert_equal "$output" 50000
}

# run_under_ulimit OPTIONS ARGUMENT...
run_under_ulimit() {
    bash -c "ulimit $1 && exec \"\$@\"" - tilejudge-run --time 10s "${@:2}" </dev/null
}

@test "the caller's ulimit does not become a verdict" {
    run -0 run_under_ulimit '-Sv 100000' "$WORKLOAD" reserve 300
    run -3 run_under_ulimit '-s 4096' "$WORKLOAD" recurse 20
    assert_contains "$output" "'ulimit -Hs' holds its stack to 4 MiB"
    run -3 run_under_ulimit '-s 4096' "$WORKLOAD" frame 20
    run -0 run_under_ulimit '-s 4096' "$WORKLOAD" frame 2
    run -1 run_under_ulimit '-s 4096' "$WORKLOAD" heap 70
    run -0 run_under_ulimit '-Sf 100' "$WORKLOAD" big-file 500000
    run -3 run_under_ulimit '-t 1' "$WORKLOAD" spin 20000
    assert_contains "$output" "'ulimit -Ht' holds its CPU time to 1 s"
    run -1 run_under_ulimit '-t 1' "$WORKLOAD" abort
    run -3 run_under_ulimit '-v 600000' "$WORKLOAD" reserve 300
    assert_contains "$output" "'ulimit -Hv' holds its address space"
    run -3 run_under_ulimit '-d 600000' "$WORKLOAD" reserve 300
    assert_contains "$output" "'ulimit -Hd' holds its data"
    run -3 run_under_ulimit '-n 100' "$WORKLOAD" exit 0
    assert_contains "$output" "'ulimit -Hn' holds its open files to 100"
    run -3 run_under_ulimit '-i 0' "$WORKLOAD" signal-by-timer 14
    assert_contains "$output" "'ulimit -Hi' holds its pending signals to 0"
    run -3 run_under_ulimit '-f 100' "$WORKLOAD" big-file 500000
    assert_contains "$output" "'ulimit -Hf' holds its files to 100 KiB"
}

@test "a full scratch disk does not become a verdict" {
    skip_without_tmpfs
    run -0 run_with_tmpfs 1m env TMPDIR="$PWD/small" tilejudge-run "$WORKLOAD" big-file 100000
    run -3 run_with_tmpfs 1m env TMPDIR="$PWD/small" tilejudge-run "$WORKLOAD" nameless-files 4
    assert_contains "$output" "is full (set TMPDIR to use another)"
}

@test "a scratch directory's name that another has taken is passed over" {
    mkdir tmp bait
    ln -s ../bait "tmp/tilejudge-$EUID"
    touch "tmp/tilejudge-$EUID.1"
    free=2
    if ((EUID == 0)); then
        install -d -o nobody "tmp/tilejudge-0.$((free++))"
    fi
    TMPDIR=$PWD/tmp run -0 tilejudge run -- echo hello
    assert_equal "$output" hello
    [[ -d tmp/tilejudge-$EUID.$free ]]
    assert_equal "$(stat -c %a bait)" "$(stat -c %a tmp)"
}

@test "a wrong call exits 2 and names the cause" {
    run -2 tilejudge run
    assert_contains "$output" "name a program"
    run -2 tilejudge run --time 5 -- true
    assert_contains "$output" "--time"
    run -2 tilejudge run -- ./absent
    assert_contains "$output" "cannot run ./absent: No such file"
    echo text >plain
    run -2 tilejudge run -- plain
    assert_contains "$output" "put ./ before it"
    chmod +x plain
    run -2 tilejudge run -- ./plain
    assert_contains "$output" "not a program for this machine"
    run -2 tilejudge run --read absent -- true
    assert_contains "$output" "--read: cannot read absent"
}

@test "a fault of the machine exits 3" {
    run -3 sh -c 'tilejudge run -- echo hello >/dev/full'
    assert_contains "$output" "No space left"
    TMPDIR=$PWD/absent run -3 tilejudge run -- true
    assert_contains "$output" "cannot create a scratch directory"
}
