#!/usr/bin/env bats
load ../support/common

@test "make refuses an older or missing compiler in one line" {
    for compiler in 'cc -U__GNUC__ -D__GNUC__=15' no-such-compiler; do
        run -2 env MAKEFLAGS= make --dry-run --no-print-directory -C "$ROOT" CC="$compiler"
        assert_equal "${#lines[@]}" 1
        assert_contains "$output" "needs GCC 16 or later, which '$compiler' is not"
    done
    MAKEFLAGS='' make --dry-run -C "$ROOT" CC=no-such-compiler clean dist uninstall
}

# assert_hardened_calls FILE...: they call the stack protector and a fortified function.
assert_hardened_calls() {
    local symbols
    symbols=$(nm --undefined-only "$@")
    assert_contains "$symbols" __stack_chk_fail
    grep -E '__[a-z]+_chk(@|$)' <<<"$symbols"
}

@test "the programs have a stack protector and fortified calls" {
    assert_hardened_calls "$FAST"
    assert_hardened_calls "$FAST-service"
    # A static libc defines these symbols in any case, so the runner's objects are the evidence.
    assert_hardened_calls "$ROOT"/build/objects/sandbox/{cli,supervisor}/*.o
}

@test "the programs have RELRO and no executable stack, and the dynamic ones are PIE with BIND_NOW" {
    for program in "$FAST"{,-run,-service}; do
        run -0 readelf --wide --program-headers --dynamic "$program"
        assert_contains "$output" GNU_RELRO
        grep -E 'GNU_STACK .* RW  ' <<<"$output"
        [[ $program == *-run && $output != *NEEDED* ]] || assert_contains "$output" 'Flags: NOW PIE'
    done
}
