#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr

load ../support/common

# write_problem GROUP...: writes p/puzzle.yaml, on a board small enough to be quick under the sanitizers.
write_problem() {
    mkdir -p p
    printf 'format: 1\nboard: {rows: 2, columns: 3}\ngroups:\n' >p/puzzle.yaml
    printf '  - {%s}\n' "$@" >>p/puzzle.yaml
}

list_files() {
    (cd "$1" && find . -type f ! -name .tilejudge-files | sort | xargs)
}

@test "build writes an input and an answer for each test" {
    write_problem 'name: sample, boards: [1 2 3 x 4 5]' 'name: more, tests: 2'
    run -0 tilejudge build p
    assert_contains "$output" "3 tests in p/data"
    assert_equal "$(list_files p/data)" \
        "./more/001.ans ./more/001.in ./more/002.ans ./more/002.in ./sample/001.ans ./sample/001.in"
    assert_equal "$(cat p/data/sample/001.in p/data/sample/001.ans)" $'1 2 3 x 4 5\nrr'
}

@test "a later build removes its stale tests and nothing else" {
    write_problem 'name: a, tests: 3' 'name: b'
    tilejudge build p
    echo mine >p/data/a/099.in
    echo edited >p/data/a/003.ans
    write_problem 'name: a'
    run -0 --separate-stderr tilejudge build p
    assert_contains "$stderr" "a/003.ans is no longer a test, but was edited"
    assert_equal "$(list_files p/data)" "./a/001.ans ./a/001.in ./a/003.ans ./a/099.in"
    [[ ! -e p/data/b ]]
}

@test "an unmanaged file at a test's path stops the build before any change" {
    write_problem 'name: a'
    tilejudge build p
    echo mine >p/data/a/002.in
    cp -r p/data before
    write_problem 'name: a, tests: 2, depth: 5'
    run -2 tilejudge build p
    assert_contains "$output" "p/data/a/002.in was not written by tilejudge"
    diff -r before p/data
}

@test "a write that fails leaves the old tests" {
    write_problem 'name: a'
    tilejudge build p
    cp -r p/data before
    write_problem 'name: a, depth: 3' 'name: b, cases: 300'
    echo 'input: {cases: until-eof}' >>p/puzzle.yaml
    # shellcheck disable=SC2016 # expanded by the inner shell
    run -3 bash -c 'trap "" XFSZ; ulimit -f 1; exec "$FAST" build p'
    assert_contains "$output" "File too large"
    diff -r before p/data
}

@test "the list of written files cannot reach outside the directory" {
    write_problem 'name: a'
    tilejudge build p --out out
    cp out/a/001.in keep.in
    sed -i 's|\(.* \)a/001.in|&\n\1../keep.in|' out/.tilejudge-files
    tilejudge build p --out out
    [[ -f keep.in ]]
}

@test "--seed is mixed with the problem's seed" {
    write_problem 'name: a, tests: 5'
    "$FAST" build p --out plain
    "$FAST" build p --out extra --seed s
    echo 'seed: s' >>p/puzzle.yaml
    "$FAST" build p --out own
    "$FAST" build p --out both --seed s
    assert_equal "$(cksum {plain,extra,own,both}/.tilejudge-files | cut -d' ' -f1 | sort -u | wc -l)" 4
}

@test "the tests are the same from a fresh, a warm, a damaged and a missing cache" {
    write_problem 'name: a, tests: 5, traps: classic-1' 'name: b, tests: 2, hardest: astar'
    export XDG_CACHE_HOME=$PWD/cache
    "$FAST" build p --out fresh --jobs 1
    tilejudge build p --out warm
    rm -r cache/tilejudge/tests
    tilejudge build p --out cached-traps
    truncate -s -9 cache/tilejudge/{tests,traps}/*
    "$FAST" build p --out damaged --jobs 3
    XDG_CACHE_HOME=/dev/null/cache "$FAST" build p --out missing
    for directory in warm cached-traps damaged missing; do diff -r fresh "$directory"; done
}

@test "errors that take a search to find still name their line" {
    write_problem 'name: a' 'name: b, boards: [4 5 x 1 2 3]'
    echo 'input: {max_depth: 20}' >>p/puzzle.yaml
    run -2 tilejudge build p
    assert_contains "$output" "p/puzzle.yaml:5: this board needs more than 20 moves"
    write_problem 'name: a, tests: 6, depth: 0-1, blank: every-cell'
    run -2 tilejudge build p
    assert_contains "$output" "p/puzzle.yaml:4: group a: no board of that depth has the blank in cell 1"
    [[ ! -e p/data ]]
}

@test "a problem without groups has nothing to build" {
    mkdir p && echo 'format: 1' >p/puzzle.yaml
    run -2 tilejudge build p
    assert_contains "$output" "there are no tests"
}
