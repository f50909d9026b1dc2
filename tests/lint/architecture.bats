#!/usr/bin/env bats
load ../support/common

SOURCE_DIRECTORIES=(checker class cli common gen judge lab puzzle reference sandbox service setter)

setup() {
    cd "$ROOT" || return
}

# list_forbidden_includes DIRECTORY ALLOWED...: prints each include directive under DIRECTORY unless
# it names a system header, a generated file, or a header in DIRECTORY or ALLOWED. So it also prints
# every unusual spelling, such as a macro, "../a.h" or <judge/a.h>.
list_forbidden_includes() {
    local allowed project header='[\w-]+(/[\w-]+)*\.h'
    allowed=$(IFS='|' && echo "$*")
    project=$(IFS='|' && echo "${SOURCE_DIRECTORIES[*]}|tests")
    local accepted="<(?!($project)/)$header>|\"($allowed)/$header\"|\"\w+\.inc\""
    grep -rnP --include='*.[ch]' "^(?!#include ($accepted)( |$))\s*#\s*include" "$1" || (($? == 1))
}

assert_includes_only() {
    run -0 list_forbidden_includes "$@"
    assert_equal "$output" ""
}

# check_layers PARENT SUBDIRECTORY...: these are all of PARENT's subdirectories with C files, and
# none includes a header of one that is listed after it.
check_layers() {
    local parent=$1
    shift
    assert_equal "$(find "$parent" -mindepth 2 -name '*.[ch]' -printf '%P\n' | cut -d/ -f1 | sort -u)" \
        "$(printf '%s\n' "$@" | sort)" || return
    while (($# > 1)); do
        local lower=$1
        shift
        run -1 grep -rnE "^#include \"$parent/($(IFS='|' && echo "$*"))/" "$parent/$lower" || return
    done
}

# sort_objects OBJECT...: prints the object files, each before those whose symbols it uses. If they
# have a cycle, it prints that and fails.
sort_objects() (
    set -o pipefail
    nm --print-file-name --portability --extern-only "$@" | awk '
        $3 == "U" { users[$2] = users[$2] " " $1; next }
        { definer[$2] = $1 }
        END {
            for (symbol in definer)
                for (i = split(users[symbol], objects); i > 0; i--)
                    print objects[i], definer[symbol]
        }' | tr -d : | tsort
)

# list_banned_calls FILE_OR_DIRECTORY...: lists the calls, ignoring strings and comments.
list_banned_calls() {
    find "$@" -name starter -prune -o -name '*.[ch]' -exec perl -0777 -ne '
        s{/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|\x27(?:\\.|[^\x27\\])*\x27}{ }gs;
        print "$ARGV: $1\n" while /\b(system|popen|wordexp|gets|sprintf|strcpy|strcat|strtok)\s*\(/g
    ' {} +
}

@test "includes point one way" {
    local below_judge=(gen reference checker sandbox puzzle common)
    assert_includes_only common
    assert_includes_only puzzle common
    assert_includes_only sandbox common
    assert_includes_only checker puzzle common
    assert_includes_only reference puzzle common
    assert_includes_only gen reference puzzle common
    assert_includes_only judge "${below_judge[@]}"
    assert_includes_only class judge "${below_judge[@]}"
    assert_includes_only setter judge "${below_judge[@]}"
    assert_includes_only lab judge "${below_judge[@]}"
    assert_includes_only service class judge "${below_judge[@]}"
}

@test "includes point one way between sibling subdirectories" {
    local below_judge=(gen reference checker sandbox puzzle common)
    check_layers common text i18n fs os database
    check_layers puzzle freeform config
    check_layers sandbox linux isolation syscalls supervisor cli
    check_layers judge problem language grade report
    assert_includes_only judge/language "${below_judge[@]}"
    check_layers judge/language definition toolchain source build
    check_layers class intake roster layout gradebook store report
}

@test "the include checks reject a wrong direction and every unusual spelling" {
    cd "$BATS_TEST_TMPDIR"
    mkdir -p gen/low gen/high
    printf '#include %s\n' '<sys/wait.h>' '"common/a.h" /* why */' '"gen/high/a.h"' '"a.inc"' >gen/low/a.c
    assert_includes_only gen common
    printf '%s\n' '#include "judge/a.h"' '#include <judge/a.h>' '#include "../judge/a.h"' \
        '#include "common/../judge/a.h"' '#include <../a.h>' '#include "a.h"' '#include HEADER' \
        ' # include "common/a.h"' '#include"judge/a.h"' '#include_next <a.h>' >gen/high/a.h
    assert_equal "$(list_forbidden_includes gen common | cut -d: -f3-)" "$(cat gen/high/a.h)"
    run -1 list_forbidden_includes missing

    check_layers gen high low
    run -1 check_layers gen low high
    run -1 check_layers gen high
}

@test "the object files have no dependency cycle" {
    # From the sources, since build/ also keeps the objects of files that have been moved.
    mapfile -t objects < <(find "${SOURCE_DIRECTORIES[@]}" \( -name starter -o -name allow_list \) -prune \
        -o -name '*.c' -printf 'build/objects/%p\n' | sed 's/c$/o/')
    run -0 sort_objects "${objects[@]}"
    assert_contains "$output" build/objects/checker/hints.o
}

@test "the cycle check finds a cycle through functions and data" {
    cd "$BATS_TEST_TMPDIR"
    echo 'int b(void); int a(void) { return b(); }' >a.c
    echo 'extern void *c; int b(void) { return !c; }' >b.c
    echo 'int a(void); int (*c)(void) = a;' >c.c
    cc -c a.c b.c c.c
    run -0 sort_objects b.o a.o
    assert_equal "$output" $'a.o\nb.o'
    run -1 sort_objects a.o b.o c.o
    assert_contains "$output" 'input contains a loop'
}

@test "there is no top-level directory but those of the design" {
    assert_equal "$(printf '%s\n' */ | tr -d / | sort)" \
        "$(printf '%s\n' "${SOURCE_DIRECTORIES[@]}" build docs packaging problems tests | sort)"
}

@test "outside examples in help, no code names a problem" {
    for problem in problems/*/; do
        run -1 grep -rn --exclude-dir starter --include='*.[ch]' "$(basename "$problem")" \
            checker class common gen judge lab puzzle reference sandbox setter
    done
}

@test "tilejudge-run links with libc, libseccomp and libsodium alone" {
    cc -pthread -o "$BATS_TEST_TMPDIR/run" build/objects/sandbox/cli/main.o build/libtilejudge.a \
        -lseccomp -lsodium
}

@test "tilejudge does not load the service's libraries, which would slow every command" {
    run -0 readelf --dynamic build/tilejudge
    assert_contains "$output" libjansson
    run -1 grep -E 'libmicrohttpd|libcurl|libpq' <<<"$output"
}

@test "no code starts a shell or uses an unbounded string function" {
    printf '%s\n' '/* system("a") */ FILE *f = popen("b", "gets()");' >"$BATS_TEST_TMPDIR/sample.c"
    assert_equal "$(list_banned_calls "$BATS_TEST_TMPDIR")" "$BATS_TEST_TMPDIR/sample.c: popen"
    run -0 list_banned_calls "${SOURCE_DIRECTORIES[@]}"
    assert_equal "$output" ""
}
