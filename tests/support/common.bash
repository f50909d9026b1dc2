# Loaded by every .bats file. Each test starts in an empty directory of its own.
# shellcheck shell=bash

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
# `tilejudge` is the sanitized build; $FAST is the ordinary one, for heavy work.
export ROOT PATH=$ROOT/build/sanitize:$PATH FAST=$ROOT/build/tilejudge SHARED=$ROOT/../shared
# For commands that a file runs many times: sanitized only in `make test-full`.
QUICK=$FAST
[[ ! -v TEST_FULL ]] || QUICK=$ROOT/build/sanitize/tilejudge
export QUICK
# Tests run side by side, and one that sleeps should not keep a core from the others.
export TILEJUDGE_SHARE_CORES=no
export TILEJUDGE_LOCALE=en

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

skip_unless_x86_64() {
    [[ $(uname -m) == x86_64 ]] || skip "an export to Gradescope needs an x86-64 machine"
}

skip_without_shared() {
    [[ -d $SHARED ]] || skip "the reference material in ../shared is absent"
}

# run_with_tmpfs SIZE COMMAND...: for that command alone, the directory small/ is a tmpfs of SIZE.
run_with_tmpfs() {
    local namespaces=(--mount)
    ((EUID == 0)) || namespaces+=(--map-root-user)
    mkdir -p small
    # shellcheck disable=SC2016 # for the inner shell
    unshare "${namespaces[@]}" sh -c 'mount -t tmpfs -o "size=$0" none small && exec "$@"' "$@"
}

skip_without_tmpfs() {
    run_with_tmpfs 1m true 2>/dev/null || skip "a tmpfs cannot be mounted here"
}

# assert_contains TEXT PART
assert_contains() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected to find: %s\nin: %s\n' "$2" "$1"
        return 1
    }
}

# assert_not_contains TEXT PART
assert_not_contains() {
    [[ $1 != *"$2"* ]] || {
        printf 'expected not to find: %s\nin: %s\n' "$2" "$1"
        return 1
    }
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [[ $1 == "$2" ]] || {
        printf 'expected: %s\nactual:   %s\n' "$2" "$1"
        return 1
    }
}

# assert_no_output COMMAND...: the command succeeds and prints nothing.
assert_no_output() {
    local actual
    actual=$("$@") || return
    assert_equal "$actual" ""
}
