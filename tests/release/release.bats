#!/usr/bin/env bats
# The current build must open what each release stored, and print what it printed: see
# tests/release/record.sh.
load ../support/common

@test "the current build opens each release's stored state, and keeps its interfaces and results" {
    for release_directory in "$ROOT"/tests/release/[0-9]*/; do
        echo "release: $release_directory"
        cd "$(mktemp -d "$BATS_TEST_TMPDIR/release.XXXXXX")"
        tar -xzf "$release_directory/stored.tar.gz"
        test -s out/results.sqlite
        "$ROOT/tests/release/observe.sh" "$ROOT/build/sanitize/tilejudge" >facts.txt
        missing_facts=$(LC_ALL=C comm -23 "$release_directory/facts.txt" facts.txt)
        assert_equal "$missing_facts" ""
    done
}
