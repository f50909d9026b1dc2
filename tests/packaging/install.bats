#!/usr/bin/env bats
load ../support/common

# print_completions WORD...: what bash completes for the last word.
print_completions() {
    # shellcheck source=packaging/completion.bash
    source "$ROOT/packaging/completion.bash"
    COMP_WORDS=("$FAST" "$@")
    COMP_CWORD=$#
    _tilejudge "$FAST" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

@test "bash completes commands, options, values and problems" {
    assert_equal "$(print_completions g)" "grade gen"
    assert_equal "$(print_completions grade --ro)" "--roster --roster-columns"
    assert_equal "$(print_completions grade acwing1)" acwing179
    assert_equal "$(print_completions solve -p poj1)" poj1077
    assert_equal "$(print_completions export x --to icpc)" "icpc icpc-legacy"
    assert_equal "$(print_completions export x --to = hy)" hydro
    assert_equal "$(print_completions lab a)" audit
    assert_equal "$(print_completions lab trace --o)" --out
    assert_equal "$(print_completions lab compare --heur)" --heuristic
}

# assert_grades_from PREFIX: as an ordinary user, from a directory of that user's.
assert_grades_from() {
    local user=() home=$PUBLIC/home
    ((EUID != 0)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    mkdir -m 777 "$home"
    cd "$home" || return
    "${user[@]}" env HOME="$home" XDG_CACHE_HOME= TMPDIR="$home" PATH=/usr/bin:/bin \
        "$1/bin/tilejudge" grade acwing179 \
        "$1/share/tilejudge/problems/acwing179/submissions/accepted/solver.c" >graded
    assert_contains "$(<graded)" "score 100/100"
}

# assert_exports_autograder PREFIX: the exported copy of that installation starts.
assert_exports_autograder() {
    skip_unless_x86_64
    "$1/bin/tilejudge" export acwing845 --to gradescope --seed secret --out autograder
    assert_equal "$(autograder/tilejudge/tilejudge --version)" "$("$FAST" --version)"
    assert_equal "$(autograder/tilejudge/tilejudge-run --version)" "$("$FAST-run" --version)"
}

# The test's own directory is closed to other users.
make_public_directory() {
    PUBLIC=$(mktemp -d)
    chmod 755 "$PUBLIC"
}

teardown() {
    rm -rf "${PUBLIC:-}"
}

@test "make install works with any prefix and umask, and uninstall leaves no file" {
    make_public_directory
    (umask 077 && make -s -C "$ROOT" -o all install DESTDIR="$PUBLIC/a stage" PREFIX=/opt/x)
    prefix="$PUBLIC/a stage/opt/x"
    grep -q '^\.TH "tilejudge"' "$prefix/share/man/man1/tilejudge.1"
    grep -q 'stop.*early' "$prefix/share/man/man1/tilejudge-grade.1"
    grep -q partial_credit "$prefix/share/man/man5/puzzle.yaml.5"
    [[ -s $prefix/share/man/man1/tilejudge-run.1 ]]
    assert_exports_autograder "$prefix"
    assert_grades_from "$prefix"
    make -s -C "$ROOT" uninstall DESTDIR="$PUBLIC/a stage" PREFIX=/opt/x
    assert_no_output find "$PUBLIC/a stage" -type f -o -name 'tilejudge*'
}

# bats test_tags=slow
@test "installing again and uninstalling keep a problem that someone added" {
    # Some shells pass the tilde to make unexpanded.
    installer=(env HOME="$PWD" make -s -C "$ROOT" -o all 'PREFIX=~/local')
    problems=local/share/tilejudge/problems
    mkdir -p "$problems"/{exam,acwing179}
    touch "$problems"/{exam/puzzle.yaml,acwing179/stale}
    "${installer[@]}" install
    [[ -f $problems/acwing179/puzzle.yaml && ! -e $problems/acwing179/stale ]]
    "${installer[@]}" uninstall
    assert_equal "$(find local -type f)" "$problems/exam/puzzle.yaml"
}

# bats test_tags=slow
@test "the .deb depends on Debian's libraries alone, and its programs work" {
    command -v dpkg-deb >/dev/null || skip "this system has no dpkg"
    make_public_directory
    # A tree whose programs have an RPATH, as after a build with conda-forge's GCC.
    mkdir build
    cp "$FAST"{,-run,-service} build
    patchelf --force-rpath --set-rpath /opt/gcc-16/lib build/tilejudge{,-service}
    find "$ROOT" -mindepth 1 -maxdepth 1 ! -name build -exec ln -s -t . {} +
    run -0 --separate-stderr packaging/deb.sh 0.0.0
    # shellcheck disable=SC2154 # run sets it
    assert_equal "$stderr" ""
    dependencies=$(dpkg-deb --field "$output" Depends)
    assert_contains "$dependencies" libsqlite3-0
    assert_contains "$dependencies" libpq5
    assert_not_contains "$dependencies" libgcc
    dpkg-deb --extract "$output" "$PUBLIC"
    run -0 readelf --dynamic "$PUBLIC"/usr/bin/*
    run -1 grep -E 'RPATH|RUNPATH' <<<"$output"
    run -0 "$PUBLIC/usr/bin/tilejudge" problems --json
    assert_contains "$output" "$PUBLIC/usr/share/tilejudge/problems/acwing179"
    assert_exports_autograder "$PUBLIC/usr"
}

@test "the tarball holds all that the build needs, and makes itself again" {
    archive=$ROOT/$(cd "$ROOT" && packaging/dist.sh 0.0.0)
    mv "$archive" first.tar.gz
    tar -xzf first.tar.gz
    cd tilejudge-0.0.0
    make -s --dry-run all >/dev/null
    cmp "$(packaging/dist.sh 0.0.0)" ../first.tar.gz
}
