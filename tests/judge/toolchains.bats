#!/usr/bin/env bats
# Installed packages, newer toolchains, and the short cuts that must change no verdict. To try
# another toolchain, put it first on PATH.
load ../support/common
load ../support/sandbox

setup() {
    stage_grader
    WORK=$(mktemp -d "$STAGE/work.XXXXXX")
    chmod 755 "$WORK"
    cd "$WORK" || return
    umask 022
    export XDG_CONFIG_HOME=$PWD/config XDG_CACHE_HOME=$PWD/cache
}

# assert_verdict FILE VERDICT [PART OF THE MESSAGE [OPTION...]]
assert_verdict() {
    tilejudge grade "$STAGE/one" "$1" --json --time 10s "${@:4}" >result.json || true
    [[ $(jq -r '.submissions[0].verdict' result.json) == "$2" ]] || { cat result.json && false; }
    assert_contains "$(jq -r '.submissions[0] | .tests[0].message // .message' result.json)" "${3:-}"
}

# Sets $PACKAGES.
activate_venv() {
    /usr/bin/python3 -m venv --without-pip "$@" course
    export VIRTUAL_ENV=$PWD/course PATH=$PWD/course/bin:$PATH
    PACKAGES=$(echo "$PWD"/course/lib/python3*/site-packages)
}

grade_class() {
    "$QUICK" grade "$STAGE/one" --class class --out out "$@" >/dev/null || (($? == 1))
}

# query_class EXPRESSION: its value for each student, on one line.
query_class() {
    jq -r "[.submissions[] | $1] | join(\" \")" out/results.json
}

@test "a missing module is named, and installing it judges the student again" {
    activate_venv
    mkdir class
    printf 'import courselib\nprint(courselib.ANSWER)\n' >class/ada.py
    printf 'try:\n from courselib import ANSWER\nexcept ImportError:\n ANSWER = 0\nprint(ANSWER)\n' \
        >class/bob.py
    grade_class
    assert_equal "$(query_class .verdict)" "RE WA"
    assert_contains "$(query_class '.tests[0].message')" "module courselib, which the grader does not have"
    grade_class
    assert_equal "$(jq .reused out/results.json)" 1
    echo 'ANSWER = "unsolvable"' >"$PACKAGES/courselib.py"
    grade_class
    assert_equal "$(query_class .verdict)" "AC AC"
    grade_class
    assert_equal "$(jq .reused out/results.json)" 2
}

@test "a missing module is named in JavaScript" {
    command -v node >/dev/null || skip "node is not installed"
    echo 'require("heap-js");' >heap.js
    assert_verdict heap.js RE "module heap-js, which the grader does not have"
}

assert_sees_only_packages() {
    # shellcheck disable=SC2154 # in_each_environment sets it
    PATH=$PWD/course/bin:$PATH XDG_CACHE_HOME=$STAGE/tmp/cache-${environment%% *} \
        run_in "$environment" "$STAGE/tilejudge" grade "$STAGE/one" reads.py --time 10s
}

@test "a program reads a venv's packages, but nothing beside them, and changes none" {
    activate_venv
    mkdir editable
    echo 'ANSWER = "unsolvable"' | tee "$PACKAGES/courselib.py" answers course/answers \
        course/lib/answers editable/solution.py
    ln -s "$PWD/answers" "$PACKAGES/link"
    echo "$PWD/editable" >"$PACKAGES/editable.pth"
    chmod 777 "$PACKAGES"
    cat >reads.py <<EOF
import courselib
for path, mode in [("$PWD/answers", "r"), ("$PWD/course/answers", "r"),
                   ("$PWD/course/lib/answers", "r"), ("$PWD/editable/solution.py", "r"),
                   ("$PACKAGES/link", "r"), ("$PACKAGES/planted.py", "w")]:
    try:
        open(path, mode)
        exit("opened " + path)
    except OSError:
        pass
print(courselib.ANSWER)
EOF
    in_each_environment assert_sees_only_packages
}

@test "of a conda environment, a program reads the libraries and not the rest" {
    mkdir -p env/{bin,conda-meta,share,envs} config/tilejudge
    cp /usr/bin/cat env/bin/reader
    echo unsolvable | tee env/share/data env/envs/data env/.condarc >text.txt
    for row in 'share/data AC' 'envs/data RE' '.condarc RE'; do
        printf 'format: 1\nlanguages: {text: {extensions: [.txt], find: [%s], run: ["{tool}", %s]}}\n' \
            "$PWD/env/bin/reader" "$PWD/env/${row% *}" >config/tilejudge/languages.yaml
        assert_verdict text.txt "${row#* }"
    done
}

@test "packages' start-up files run only for a program that imports a package" {
    activate_venv --copies
    mkdir "$PACKAGES/more"
    echo 'ANSWER = "unsolvable"' >"$PACKAGES/more/courselib.py"
    printf 'more\nimport sys; sys.started = True\n' >"$PACKAGES/course.pth"
    cat >late.py <<'EOF'
import copy, pickle, subprocess, sys
assert not hasattr(sys, "started")
import courselib
assert sys.started
print(courselib.ANSWER)
EOF
    assert_verdict late.py AC
}

@test "a Python program sees what it would see if it were started directly" {
    cat >main.py <<'EOF'
import atexit, os, pickle, sys
class Board: pass
def depth():
    try:
        return depth() + 1
    except RecursionError:
        return 0
facts = [__name__, os.path.basename(__file__), sys.argv == [__file__], __doc__, __package__,
         os.path.samefile(sys.path[0], os.path.dirname(__file__)), type(__builtins__).__name__,
         type(pickle.loads(pickle.dumps(Board()))).__name__, depth(), exit, quit]
atexit.register(print, "at exit", file=sys.stderr)
def fail():
    raise ValueError(facts)
fail()
EOF
    assert_verdict main.py RE "exit status 1"
    run -1 python3 "$PWD/main.py"
    assert_equal "$(jq -r '.submissions[0].tests[0].evidence.errors' result.json)" "${output//$PWD\//}"
}

@test "matplotlib and pygame do not start fc-list, and a limit that matplotlib meets is explained" {
    activate_venv
    cat >"$PACKAGES/matplotlib.py" <<'EOF'
import subprocess
try:
    subprocess.check_output(["fc-list", "--help"])
except OSError:
    fonts = b"x" * (40 << 20)
EOF
    printf 'import matplotlib\nprint("unsolvable")\n' >draws.py
    assert_verdict draws.py AC "" --memory 256MiB
    assert_verdict draws.py MLE "importing matplotlib takes much" --memory 16MiB
    printf 'import matplotlib, subprocess\nsubprocess.run(["true"])\n' >starts.py
    assert_verdict starts.py RF "may not start another process" --memory 256MiB
}

# bats test_tags=slow
@test "old C builds, and the likely fixes match this gcc's words" {
    printf '#include <stdio.h>\nmain() { int *p = 1; if (strlen("a")) puts("unsolvable"); return 0; }\n' >old.c
    assert_verdict old.c AC
    echo 'int main(void) { return INT_MAX; }' >header.c
    assert_verdict header.c CE "Likely fix: Add #include <limits.h>"
    printf 'int a[876543211], b[876543211];\nint main(int n, char **v) { a[n] = b[n + 1]; }\n' |
        tee huge.c >huge.cpp
    assert_verdict huge.c CE "Likely fix: The global arrays"
    assert_verdict huge.cpp CE "Likely fix: The global arrays"
}

# bats test_tags=slow
@test "a link that fails with the faster linker is judged by the usual one" {
    [[ -x /usr/bin/ld.gold ]] || skip "gold is not installed"
    mkdir -p config/tilejudge
    # Only the usual linker knows this option.
    printf 'format: 1\nlanguages: {c: {find: [/usr/bin/gcc], options: ["-Wl,--no-warn-rwx-segments"]}}\n' \
        >config/tilejudge/languages.yaml
    printf '#include <stdio.h>\nint main(void) { puts("unsolvable"); }\n' >right.c
    run ! /usr/bin/gcc -fuse-ld=gold -Wl,--no-warn-rwx-segments right.c
    assert_verdict right.c AC
}

# bats test_tags=slow
@test "Java's main needs no class from Java 25 on, and the class archive changes no verdict" {
    command -v javac >/dev/null || skip "javac is not installed"
    echo 'record Answer(String text) {}
void main() { System.out.println(new Answer("unsolvable").text()); }' >"lab 1.java"
    if (($(javac -version 2>&1 | grep -oP 'javac \K\d+') >= 25)); then
        assert_verdict "lab 1.java" AC
    else
        assert_verdict "lab 1.java" CE "needs Java 25"
    fi
    echo 'class A { public static void main(String[] a) { System.out.println("unsolvable"); } }' >A.java
    assert_verdict A.java AC
    archive=cache/tilejudge/archive-java/Typical.java.jsa
    [[ -s $archive ]]
    # Damage that the size and the time do not show.
    touch -r $archive time
    dd if=/dev/zero of=$archive bs=64k seek=1 count=100 conv=notrunc status=none
    touch -r time $archive
    assert_verdict A.java AC
}

@test "identical sources are judged once, and nobody sees another student's file name" {
    mkdir -p class/{eve,fay}
    echo 'import os; print(os.urandom(8).hex())' | tee class/{ada,bob}.py >/dev/null
    echo 'import os; raise ValueError(os.urandom(8).hex())' |
        tee class/{cyd,dan}.py class/{eve,fay}/main.py >/dev/null
    grade_class
    assert_equal "$(query_class .name)" "ada bob cyd dan eve fay"
    assert_equal "$(query_class .verdict)" "WA WA RE RE RE RE"
    assert_equal "$(query_class .entry)" "ada.py bob.py cyd.py dan.py main.py main.py"
    read -ra outputs <<<"$(query_class '.tests[0].evidence.output | rtrimstr("\n")')"
    assert_equal "${outputs[1]}" "${outputs[0]}"
    errors=$(jq -r '.submissions[3].tests[0].evidence.errors' out/results.json)
    assert_contains "$errors" dan.py
    assert_not_contains "$errors" cyd.py
}

@test "a run that met the wall limit is judged again next time" {
    mkdir class
    printf '#include <unistd.h>\nint main(void) { sleep(60); }\n' >class/ada.c
    printf 'int main(void) { for (;;); }\n' >class/bob.c
    grade_class --time 20ms
    grade_class --time 20ms
    assert_equal "$(query_class .verdict)" "TLE TLE"
    assert_equal "$(jq .reused out/results.json)" 1
}
