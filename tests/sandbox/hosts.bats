#!/usr/bin/env bats
# What `grade` and `doctor` do on machines that are unusual, restricted or unable to run anything.
load ../support/common
load ../support/sandbox

setup() {
    stage_grader
    cd "$(mktemp -d "$STAGE/work.XXXXXX")" || return
    chmod 755 .
    write_program ''
}

# write_program STATEMENTS: writes a.c, which does that and then prints the right answer.
write_program() {
    printf '#include <%s.h>\n' stdio stdlib string unistd >a.c
    printf 'int main(void) { %s; puts("unsolvable"); }\n' "$1" >>a.c
    chmod 644 a.c
}

# assert_cannot_run ENVIRONMENT CAUSE
assert_cannot_run() {
    run -3 run_tilejudge_in "$1" doctor c
    assert_contains "$output" "$2"
    assert_not_contains "$output" "Programs can read"
    assert_not_contains "$output" --unsafe-expose-my-files
    run -3 run_tilejudge_in "$1" doctor c --unsafe-expose-my-files --json
    assert_contains "$(jq -r .sandbox.message <<<"$output")" "$2"
    run -3 run_tilejudge_in "$1" grade "$STAGE/one" a.c
    assert_contains "$output" "$2"
    assert_not_contains "$output" --unsafe-expose-my-files
}

@test "beneath another seccomp listener, as on WSL2, the fix is named" {
    assert_cannot_run 'user supervised' networkingMode=NAT
}

@test "with neither a listener nor Landlock, as under gVisor, no flag is advised" {
    assert_cannot_run 'user container no-landlock no-listener' gVisor
}

@test "with nothing to confine files, doctor names the flag and does not blame the languages" {
    run -3 run_tilejudge_in 'user container no-landlock' doctor c
    assert_contains "$output" --unsafe-expose-my-files
    assert_contains "$output" untried
    run -0 run_tilejudge_in 'user container no-landlock' doctor c --unsafe-expose-my-files
    assert_contains "$output" "Programs can read and change your files"
}

@test "a noexec TMPDIR is named" {
    skip_without_tmpfs
    local command
    for command in "doctor c" "grade $STAGE/one a.c"; do
        run -3 run_with_tmpfs 64m sh -c \
            "mount -o remount,noexec small && TMPDIR=$PWD/small exec $FAST $command"
        assert_contains "$output" "mounted noexec"
        assert_contains "$output" "set TMPDIR"
    done
}

@test "an ignored SIGCHLD changes nothing" {
    XDG_CACHE_HOME=$PWD/cache run -0 env --ignore-signal=CHLD "$FAST" grade "$STAGE/one" a.c
}

# grade_under ULIMIT_OPTIONS
grade_under() {
    bash -c "ulimit $1 && exec \"\$@\"" - "$FAST" grade "$STAGE/one" a.c "${@:2}"
}

@test "under a hard ulimit, a right program gets AC or a JE that names the limit" {
    run -0 grade_under '-s 8192 -t 10 -f 20000 -v 8000000'

    write_program 'volatile char board[20000000]; board[0] = 0'
    run -3 grade_under '-s 8192'
    assert_contains "$output" "'ulimit -Hs'"

    write_program 'static volatile char table[8000000] = {1}; table[1] = 1'
    run -3 grade_under '-f 4000'
    assert_contains "$output" "'ulimit -Hf'"

    write_program 'char *volatile room = malloc(2000000000); if (!room) puts("out of memory")'
    run -3 grade_under '-v 1500000'
    assert_contains "$output" "'ulimit -Hv'"
}

@test "a low limit on the stack does not hide a student's own mistakes" {
    write_program 'nonsense'
    run -1 grade_under '-s 8192'
    write_program 'puts("rr")'
    run -1 grade_under '-s 8192'
}

# kill_runs COUNT: kills the next runs of a program that was built under ./tmp.
kill_runs() {
    python3 - "$PWD/tmp/" "$1" <<'END'
import os, signal, sys, time
from pathlib import Path

killed = set()
deadline = time.time() + 60
while len(killed) < int(sys.argv[2]) and time.time() < deadline:
    time.sleep(0.05)
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            with open(os.pidfd_open(int(entry.name)), "rb", buffering=0) as process:
                if (entry / "cmdline").read_bytes().startswith(os.fsencode(sys.argv[1])):
                    signal.pidfd_send_signal(process.fileno(), signal.SIGKILL)
                    killed.add(entry)
        except OSError:
            continue
END
}

@test "a program that is killed from outside is run again, and then gets JE" {
    write_program 'sleep(60)'
    mkdir tmp
    TMPDIR=$PWD/tmp "$FAST" grade "$STAGE/one" a.c --time 20s --json >result 3>&- &
    kill_runs 2
    wait $! || true
    assert_equal "$(jq -c '.submissions[0].tests[0] | [.verdict, .run_again]' result)" '["JE",true]'
    assert_contains "$(cat result)" "killed twice"
}
