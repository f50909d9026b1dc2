#!/usr/bin/env bats
# Replays the seeds of `make fuzz`, and every input that has exposed a bug.

load ../support/common

@test "every corpus passes its fuzz target" {
    for corpus in "$ROOT"/tests/fuzz/corpus/*; do
        "$ROOT/build/sanitize/fuzz/${corpus##*/}_replay" "$corpus"/*
    done
}

@test "every fuzz target has a corpus" {
    for target in "$ROOT"/tests/fuzz/*_fuzz.c; do
        ls "$ROOT/tests/fuzz/corpus/$(basename "$target" _fuzz.c)"/*
    done
}

@test "the bundled problems pass the fuzz target for puzzle.yaml" {
    "$ROOT/build/sanitize/fuzz/problem_replay" "$ROOT"/problems/*/puzzle.yaml
}
