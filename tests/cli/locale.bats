#!/usr/bin/env bats
load ../support/common

write_problem() {
    printf 'format: 1\nanswer: {unsolvable: 无解}\ngroups: [{name: one, boards: [21345678x]}]\n' >puzzle.yaml
}

@test "the language comes from --locale, then TILEJUDGE_LOCALE, then LANG" {
    unset TILEJUDGE_LOCALE LC_ALL LC_MESSAGES
    LANG=zh_CN.UTF-8 run -2 tilejudge grade . a.c --time soon
    assert_contains "$output" "'soon' 不是"
    LANG=zh_CN.UTF-8 TILEJUDGE_LOCALE=en run -2 tilejudge grade . a.c --time soon
    assert_contains "$output" "'soon' is not a time"
    TILEJUDGE_LOCALE=en run -2 tilejudge --locale=zh grade . a.c --time soon
    assert_contains "$output" "'soon' 不是"
    run -2 tilejudge problems --locale fr
    assert_contains "$output" "--locale: unknown locale 'fr'"
    run -2 tilejudge problems --locale
    run -2 tilejudge solve -- --locale
    assert_contains "$output" "cannot read --locale"
}

@test "a usage error and a missing file are explained in Chinese" {
    write_problem
    run -2 tilejudge --locale zh grade . absent.c
    assert_contains "$output" '无法读取 absent.c：文件或文件夹不存在'
    run -2 tilejudge --locale zh grade . --class .
    assert_contains "$output" '--class 需要 --out'
    run -2 tilejudge --locale zh grade searchlb absent.c
    assert_contains "$output" "是不是 'searchlab'"
}

@test "people read Chinese, and scripts read the same in any locale" {
    write_problem
    printf '#include <stdio.h>\nint main(void) { puts("没有\\xe2\\x80\\xae"); }\n' >wrong.c
    run -1 "$FAST" grade . wrong.c --locale zh --gradescope zh.json --junit zh.xml
    assert_contains "$output" 'WA（答案错误）'
    assert_contains "$output" '    输出    没有\u202e'
    assert_contains "$output" '    答案    无解'
    assert_contains "$(jq -r .output zh.json)" '评测结果：答案错误'
    assert_contains "$(<zh.xml)" 'one/001: wrong answer'
    for locale in en zh; do
        run -1 "$FAST" grade . wrong.c --json --locale "$locale"
        jq 'del(.. | .cpu_ms?, .wall_ms?, .memory_kib?)' <<<"$output" >"results.$locale"
    done
    cmp results.en results.zh
    assert_contains "$(jq -r '.submissions[0].tests[0].message' results.en)" "'没有\\xe2\\x80\\xae'"
    assert_contains "$(jq -r '.submissions[0].tests[0].message' results.en)" "'无解'"
}

@test "an autograder keeps the language in which it was exported" {
    skip_unless_x86_64
    write_problem
    "$FAST" export . --to gradescope --out zh.zip --locale zh
    assert_equal "$(unzip -p zh.zip options)" $'--locale=zh\n--encoding=gb18030'
}

@test "long output is cut between characters" {
    write_problem
    printf '#include <stdio.h>\nint main(void) { for (int i = 0; i < 999; i++) %s }\n' \
        '{ fputs("没", stdout); fputs("有", stderr); }' >long.c
    run -1 "$FAST" grade . long.c --html long.html
    assert_contains "$output" "output  $(printf '没%.0s' {1..50})..."
    assert_not_contains "$output$(<long.html)" '�'
    assert_not_contains "$output" '\x'
}

run_catalogue_tool() {
    /usr/bin/python3 -B "$ROOT/common/i18n/catalogue.py" "$1" zh.po src
}

@test "every message of the sources has a current translation" {
    MAKEFLAGS='' make -s -C "$ROOT" check-messages
}

@test "the catalogue's check finds missing, stale, unused and mismatched translations" {
    mkdir src
    echo 'void own(int n, const char *id, const char *format, ...);
        void f(void) { own(1, "a.c", "%s has " "%ld", s, n); }' >src/a.c
    echo 'tr("a.js", "Step");' >src/a.js
    # shellcheck disable=SC2016 # $1 belongs to the YAML
    echo 'advice: [{id: a.yaml, fix: Add $1}]' >src/a.yaml
    sed '/^$/q' "$ROOT/common/i18n/zh.po" >zh.po
    run_catalogue_tool update
    run -1 run_catalogue_tool check
    assert_equal "$(grep -c 'a\.\(c\|js\|yaml\): has no translation' <<<"$output")" 3

    # shellcheck disable=SC2016 # these are numbered arguments
    sed -i -e '/^msgid "%s has/{n;s/""/"%2$ld 个在 %1$s"/}' -e '/^msgid "Step/{n;s/""/"步"/}' \
        -e '/^msgid "Add/{n;s/""/"加上 %s"/}' zh.po
    run_catalogue_tool check
    sed -i 's/加上 %s/加上 %d/' zh.po
    sed -i 's/Step/Move/' src/a.js
    rm src/a.c
    run -1 run_catalogue_tool check
    assert_contains "$output" 'a.yaml: the translation has other arguments'
    assert_contains "$output" 'a.js: the English has changed'
    assert_contains "$output" 'a.c: is no longer in the sources'
    run_catalogue_tool update
    run -1 run_catalogue_tool check
    assert_contains "$output" 'a.js: the English has changed'

    echo 'tr("a.js", "Other"); tr(n ? "a.x" : "a.y", "Text");' >src/b.js
    run -1 run_catalogue_tool update
    assert_contains "$output" 'a.js: has another text'
    assert_contains "$output" 'a.y: is not in a call that can be extracted'
}
