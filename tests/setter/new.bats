#!/usr/bin/env bats
load ../support/common

@test "the copy differs from a bundled problem only in its set of traps and its seed, which is new" {
    run -0 tilejudge new a/b --from acwing179
    assert_contains "$output" "tilejudge verify a/b"
    tilejudge new c --from acwing179
    for other in "$ROOT/problems/acwing179" c; do
        diff -r -I '^seed: ' -I 'traps: classic' "$other" a/b
        run -1 cmp -s "$other/puzzle.yaml" a/b/puzzle.yaml
    done
    grep -Eqx 'seed: "[0-9a-f]{24}"' c/puzzle.yaml
}

@test "a problem without a seed gets one; built tests and hidden files stay behind" {
    mkdir -p old/.git old/submissions/data
    printf 'format: 1\ngroups: [{name: a, tests: 3}]\n' >old/puzzle.yaml
    touch old/.git/config old/submissions/data/a.c
    ln -s nowhere old/dangling
    "$FAST" build old
    tilejudge new old/inner --from old
    assert_equal "$(cd old/inner && find . -mindepth 1 | sort | xargs)" \
        './puzzle.yaml ./submissions ./submissions/data ./submissions/data/a.c'
    "$FAST" build old/inner
    run -1 diff -q old/data/a/001.in old/inner/data/a/001.in
}

@test "of data/, the copy has the files that puzzle.yaml names" {
    mkdir -p old/data
    printf 'format: 1\nprogram: {driver: {c: data/driver.c}}\ngroups: [{name: a, files: data/*.in}]\n' \
        >old/puzzle.yaml
    echo 1 2 3 4 5 6 7 x 8 | tee old/data/{1.in,driver.c} >old/data/unused
    tilejudge new copy --from old
    assert_equal "$(echo copy/data/*)" 'copy/data/1.in copy/data/driver.c'
    "$FAST" build copy
}

@test "it takes an empty directory, and never overwrites" {
    mkdir empty full
    echo mine | tee full/notes >file
    ln -s nowhere link
    tilejudge new empty --from acwing179
    for path in empty full file link; do
        run -2 tilejudge new "$path" --from acwing179
        assert_contains "$output" "$path already exists"
    done
    assert_equal "$(cat full/* file)" $'mine\nmine'
}

# bats test_tags=slow
@test "a copy that fails leaves nothing" {
    mkdir old
    echo 'format: 1' >old/puzzle.yaml
    truncate -s 257M old/z
    run -2 "$FAST" new fresh --from old
    [[ ! -e fresh ]]
    run -2 tilejudge new fresh --from acwing197
    run -2 tilejudge new fresh
    assert_contains "$output" "--from PROBLEM"
    [[ ! -e fresh ]]
}
