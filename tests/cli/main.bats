#!/usr/bin/env bats
load ../support/common

@test "--version names the program and its version" {
    run -0 tilejudge --version
    [[ $output =~ ^tilejudge\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "every command is listed, and has help with examples" {
    local help path command
    help=$("$FAST" --help)
    # A command is a source file or a directory.
    for path in "$ROOT"/cli/commands/*; do
        command=$(basename "$path" .c)
        assert_contains "$help" "  $command "
        run -0 "$FAST" "$command" --help
        assert_contains "$output" "Usage: tilejudge $command "
        assert_contains "$output" Example
    done
}

@test "every subcommand of lab is listed, and has help with examples" {
    local help path command
    help=$("$FAST" lab --help)
    for path in "$ROOT"/cli/commands/lab/*.c; do
        command=$(basename "$path" .c)
        [[ $command != lab ]] || continue
        assert_contains "$help" "  $command "
        run -0 "$FAST" lab "$command" --help
        assert_contains "$output" "Usage: tilejudge lab $command "
        assert_contains "$output" Example
    done
}

@test "an unknown command is a usage error" {
    run -2 tilejudge $'\e[2Jfrobnicate'
    assert_contains "$output" "unknown command '\\x1b[2Jfrobnicate'"
}

@test "output that cannot be written is not success" {
    run -3 bash -c 'tilejudge solve --help >/dev/full'
    assert_contains "$output" "No space left on device"
}
