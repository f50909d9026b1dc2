#!/usr/bin/env bats
# The autograder's two scripts, on a scratch copy of Gradescope's layout, without GCC 16 and without
# tilejudge's libraries. export_gradescope_slow.bats runs them on an older distribution.
load ../support/common

SUBMISSIONS=$ROOT/problems/acwing179/submissions
# shellcheck disable=SC2016 # it must reach tilejudge unexpanded
SEED='$(touch x) "a" *'

# run_on_host COMMAND...
run_on_host() {
    local namespaces=(--mount)
    ((EUID == 0)) || namespaces+=(--map-root-user)
    unshare "${namespaces[@]}" "$ROOT/tests/support/without-toolchain.sh" "$GRADER/local" "$@"
}

setup_file() {
    [[ $(uname -m) == x86_64 ]] || return 0
    # Other users can enter it, as they can /autograder.
    GRADER=$(mktemp -d /tmp/tilejudge-test.XXXXXX)
    export GRADER
    cd "$GRADER" || return
    chmod 755 .
    mkdir -p small/data local/bin
    # The tests share one export, so this problem has every feature that they check.
    iconv -f UTF-8 -t CP1251 >small/puzzle.yaml <<'END'
format: 1
title: Пятнашки
seed: secret
program: {languages: [c, python, java]}
groups:
  - {name: near, points: 60, tests: 2, depth: 5-9}
  - {name: none, points: 40, files: data/*.in}
END
    echo 2 1 3 4 5 6 7 8 x >small/data/unsolvable.in
    "$FAST" export small --to gradescope --seed "$SEED" --time 5s --encoding cp1251 \
        --out autograder.zip 2>export.log
    unzip -q autograder.zip -d source
    # Only the test of `packages` needs Java, which setup.sh would install and warm up.
    cp source/packages .
    : >source/packages
    sed -i 's/, java//' source/problem/puzzle.yaml
    cp -p source/{run_autograder,options,problem/puzzle.yaml} .
    chmod a-x source/tilejudge/{tilejudge*,*.so*}
    "$ROOT/tests/sandbox/stage.sh" "$GRADER/stage"

    # tilejudge runs a compiler outside the sandbox to find its version.
    cat >local/bin/gcc <<END
#!/bin/sh
{ env >>"$GRADER/compiler.env"; } 2>/dev/null
exec /usr/bin/gcc "\$@"
END
    chmod +x local/bin/gcc
    if run_on_host true; then
        run_on_host source/setup.sh
    fi
}

teardown_file() {
    rm -rf "${GRADER:-}"
}

setup() {
    skip_unless_x86_64
    cd "$GRADER" || return
    rm -rf submission
    mkdir submission
    cp options source
    cp puzzle.yaml source/problem
    run_on_host true || skip "mounts cannot be changed here, so the host's libraries cannot be hidden"
    # Without namespaces, as under Docker's defaults, the sandbox rests on Landlock.
    stage/environment container -- stage/tilejudge-run stage/empty </dev/null ||
        skip "this machine cannot confine files in a container"
}

run_autograder() {
    run_on_host stage/environment container "$@" -- ./run_autograder
}

query_results() {
    jq -r "$1" results/results.json
}

# assert_problem_unreadable SETTING...: a program earns 40 only if it fails to open the problem.
assert_problem_unreadable() {
    cat >submission/peek.c <<END
#include <stdio.h>
int main(void) { return puts(fopen("$GRADER/source/problem/puzzle.yaml", "r") ? "" : "unsolvable") < 0; }
END
    run -0 run_autograder "$@"
    assert_equal "$(query_results .score)" 40

    echo "#include \"$GRADER/source/problem/puzzle.yaml\"" >submission/peek.c
    run -0 run_autograder "$@"
    assert_equal "$(query_results .extra_data.verdict)" CE
    assert_not_contains "$(query_results .output)" "format: 1"
}

@test "a right program gets full marks on the tests of the seed" {
    cp "$SUBMISSIONS/accepted/solver.c" submission
    run -0 run_autograder
    assert_equal "$(query_results '[.score, .tests[].status] | join(" ")')" "100 passed passed"
    [[ ! -e x && ! -e source/x ]]

    echo 'int main(void) { return puts("unsolvable") < 0; }' >submission/solver.c
    run -0 run_autograder
    assert_equal "$(query_results .score)" 40
    "$FAST" grade small submission --seed "$SEED" --encoding cp1251 --gradescope direct.json || true
    assert_equal "$(query_results .tests[0].output)" "$(jq -r .tests[0].output direct.json)"
}

@test "neither a program nor its compiler can read the problem" {
    assert_problem_unreadable
}

# bats test_tags=slow
@test "nor can they as a last resort, when only their user keeps them from it" {
    ((EUID == 0)) || skip "only root can run a program as another user"
    echo --unsafe-expose-my-files >>source/options
    assert_problem_unreadable no-landlock
}

@test "where files cannot be confined nothing runs, and the student is told that it is no grade" {
    cp "$SUBMISSIONS/accepted/solver.c" submission
    run -0 run_autograder no-landlock
    assert_equal "$(query_results '"\(.score) \(.extra_data.verdict)"')" "0 JE"
    assert_contains "$(query_results .output)" "not a grade"
}

@test "the host cannot run the installed program, and the bundled one loads no library of the host" {
    cp "$FAST" installed
    run -127 run_on_host ./installed --version
    run -0 run_on_host env LD_DEBUG=libs source/tilejudge/tilejudge --version
    loaded=$(sed -n '/transferring control: \/bin\/sh/,$s/.*calling init: //p' <<<"$output")
    assert_contains "$loaded" source/tilejudge/libc.so.6
    run -1 grep -Ev "^($GRADER/)?source/tilejudge/" <<<"$loaded"
}

@test "a GB18030 source is converted by the bundled iconv modules" {
    sed -i /--encoding/d source/options
    sed -i /^title/d source/problem/puzzle.yaml
    run ! run_on_host iconv -f GB18030 -t UTF-8 /dev/null
    iconv -t GB18030 -f UTF-8 >submission/solver.py <<'END'
# 这个程序总是回答没有解
print("unsolvable" if "无解" == "\u65e0\u89e3" else "")
END
    run -0 run_autograder
    assert_equal "$(query_results .score)" 40
}

@test "an autograder keeps the encoding that was declared for its export" {
    grep -qx -e --encoding=cp1251 source/options
    iconv -t CP1251 -f UTF-8 >submission/solver.py <<'END'
print("unsolvable" if "нет" == "\u043d\u0435\u0442" else "")
END
    run -0 run_autograder
    assert_equal "$(query_results .score)" 40
}

# bats test_tags=slow
@test "no variable of the loader or of iconv reaches a compiler or a program" {
    cat >submission/environment.c <<'END'
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv, char **variables)
{
    for (; *variables; variables++)
        if (!strncmp(*variables, "LD_", 3) || !strncmp(*variables, "GCONV_", 6))
            return 1;
    return puts("unsolvable") < 0;
}
END
    run -0 run_autograder
    assert_equal "$(query_results .score)" 40
    grep -q '^PATH=' compiler.env
    run -1 grep -E '^(LD_|GCONV_)' compiler.env
}

@test "setup.sh installs the missing compilers of the problem's languages, and no others" {
    cd "$BATS_TEST_TMPDIR"
    mkdir -p bin source/tilejudge
    cp "$GRADER"/{packages,source/setup.sh} source
    touch source/tilejudge/{tilejudge,ld-linux}
    ln -s /usr/bin/{bash,chmod,dirname,sort,python3} bin
    # It fails at the installation, which ends setup.sh.
    # shellcheck disable=SC2016 # for the mock
    printf '#!/bin/sh\necho "$@"\ntest "$1" = update\n' >bin/apt-get
    chmod +x bin/apt-get
    run -1 env PATH="$PWD/bin" source/setup.sh
    assert_equal "${lines[-1]}" "install -y -qq --no-install-recommends default-jdk-headless g++ gcc"
}

@test "the archive holds the libraries' licences and no solution, in less than 30 MB" {
    run -0 unzip -Z1 autograder.zip
    assert_equal "$(grep -v -e '^tilejudge/' -e '/$' <<<"$output" | xargs)" \
        "options packages problem/data/unsolvable.in problem/puzzle.yaml run_autograder setup.sh"
    (($(stat -c %s autograder.zip) < 30000000))
    cmp source/tilejudge/licenses/tilejudge "$ROOT/LICENSE"
    libraries=(source/tilejudge/*.so*)
    libraries=("${libraries[@]##*/}")
    run dpkg-query --search "${libraries[@]/#//usr/lib/*/}" "${libraries[@]/#//lib/*/}"
    packages=$(grep -oP '^[^ :]*(?=:amd64)' <<<"$output" | sort -u)
    assert_contains "$packages" libc6
    for package in $packages; do
        cmp "source/tilejudge/licenses/$package" "/usr/share/doc/$package/copyright"
    done
}

@test "a program for another CPU, or a truncated one, is not exported" {
    cd "$BATS_TEST_TMPDIR"
    cp "$FAST" "$FAST-run" .
    truncate --size 4096 tilejudge-run
    run -3 ./tilejudge export "$GRADER/small" --encoding cp1251 --to gradescope --out autograder.zip
    assert_contains "$output" "tilejudge-run is truncated"
    # e_machine becomes EM_AARCH64.
    printf '\267' | dd of=tilejudge-run bs=1 seek=18 conv=notrunc status=none
    run -2 ./tilejudge export "$GRADER/small" --encoding cp1251 --to gradescope --out autograder.zip
    assert_contains "$output" "export on an x86-64 machine"
    [[ ! -e autograder.zip ]]
}

@test "limits that exceed Gradescope's default container give a warning" {
    assert_not_contains "$(<export.log)" Gradescope
    cd "$BATS_TEST_TMPDIR"
    # The warnings come first, so an empty tilejudge-run can end the export before its slow part.
    cp "$FAST" .
    install /dev/null tilejudge-run
    run -2 ./tilejudge export "$GRADER/small" --encoding cp1251 --to gradescope --out exported \
        --memory 1GiB --time 140s
    assert_contains "$output" "has 768 MB in all"
    assert_contains "$output" "takes 14 minutes"
}

# bats test_tags=slow
@test "the archive has the files of a directory export, whatever the time zone, umask and path" {
    cd "$BATS_TEST_TMPDIR"
    cp -r "$GRADER/small" .
    touch -d 2001-01-01 small/*
    for path in again.zip directory; do
        (umask 077 && TZ=Asia/Shanghai "$FAST" export small -j1 --to gradescope --seed "$SEED" \
            --time 5s --encoding cp1251 --out "$path")
    done
    cmp "$GRADER/autograder.zip" again.zip
    unzip -q again.zip -d unzipped
    diff -r directory unzipped
    assert_equal "$(unzip -ZT again.zip | grep -oP ' \K\d{8}\.\d{6}' | sort -u)" 19800101.000000
}
