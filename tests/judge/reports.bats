#!/usr/bin/env bats
# The reports, written from synthetic records and read back by other programs' parsers.

load ../support/common

setup_file() {
    python3 -B "$ROOT/tests/support/records.py" >"$BATS_FILE_TMPDIR/records"
    render-records "$BATS_FILE_TMPDIR/all" junit gradescope <"$BATS_FILE_TMPDIR/records"
}

RECORDS=$BATS_FILE_TMPDIR/records
ALL=$BATS_FILE_TMPDIR/all

# select_records NAME...: the records of those students
select_records() {
    jq -c 'select(.name | IN($ARGS.positional[]))' --args "$@" <"$RECORDS"
}

# make_records NAME...: an accepted record for each name
make_records() {
    select_records right | jq -c '.name = $ARGS.positional[]' --args "$@"
}

csv_to_json() {
    python3 -c 'import csv, json, sys
json.dump(list(csv.DictReader(open(sys.argv[1], encoding="utf-8-sig", newline=""))), sys.stdout)' "$1"
}

query_junit() {
    xmllint --xpath "$1" "$ALL/junit.xml"
}

@test "results.json holds every record in full, and the page of each" {
    assert_equal "$(jq -c '[.format, .problem, .reused]' "$ALL/results.json")" '[1,"eight",2]'
    local fields='[.name, .verdict, .message, [.tests[] | .message, .evidence.output]]'
    assert_equal "$(jq -c ".submissions[] | $fields" "$ALL/results.json")" "$(jq -c "$fields" "$RECORDS")"
    assert_equal "$(jq -r '.submissions[].page' "$ALL/results.json" | sort)" \
        "$(cd "$ALL" && printf '%s\n' students/* | sort)"
}

@test "grades.csv has a byte-order mark and a row for everyone" {
    assert_equal "$(head -c 7 "$ALL/grades.csv")" $'\xef\xbb\xbfname'
    csv_to_json "$ALL/grades.csv" >rows
    assert_equal "$(jq length rows)" 12
    assert_equal "$(jq -c '.[1] | [.name, .verdict, .score]' rows)" '["张伟","AC","100"]'
    assert_equal "$(jq -c '.[3] | [.score, .group_final, .note]' rows)" \
        '["66.67","26.67","wrong answer on random/003"]'
    assert_equal "$(jq -c '.[10] | [.score, .handed_in]' rows)" '["0","nothing"]'
    assert_equal "$(jq -c '.[11] | [.verdict, .score]' rows)" '["JE",""]'
}

@test "no cell of grades.csv can become a formula" {
    make_records '=1' '+1' '-1' '@a' ' =1' $'\t=1' $'a\n=1' '＝1' 'a;=1' '",=1' 'a-b' | render-records out
    assert_equal "$(csv_to_json out/grades.csv | jq -r '[.[].name] | join("|")')" \
        "'=1|'+1|'-1|'@a|' =1|\\x09=1|a\\x0a=1|'＝1|a;'=1|\",=1|a-b"
    assert_equal "$(csv_to_json out/grades.csv | jq '[.[][] | select(test("^[-+=@]"))] | length')" 0
}

@test "JUnit's counts match its cases, and hostile text stays text" {
    assert_equal "$(query_junit 'count(//testsuite)')" 12
    assert_equal "$(query_junit 'count(//testsuite[@tests != count(testcase) or
        @failures != count(*/failure) or @errors != count(*/error)])')" 0
    assert_equal "$(query_junit 'string(//testsuite[@name="illegal"]/@failures)')" 25
    assert_equal "$(query_junit 'string(//testsuite[@name="unlucky"]//error/@type)')" JE
    assert_equal "$(query_junit 'string(//testsuite[@name="absent"]//failure/@message)')" 'nothing handed in'
    assert_equal "$(query_junit 'string(//testsuite[8]/@name)')" "$(jq -rs '.[7].name' "$RECORDS")"
    assert_contains "$(query_junit 'string(//testsuite[8]//failure)')" '{{data}}\x1b\u202e\uffff'
}

@test "tests that were not run are reported as such" {
    select_records illegal | jq -c '.groups[1].skipped = 3' | render-records out junit gradescope
    assert_equal "$(xmllint --xpath 'string(//skipped/@message)' out/junit.xml)" '3 more tests not run'
    assert_contains "$(jq -r '.tests[1].output' out/gradescope/*)" '3 not run'
}

@test "Gradescope gets a score for each group, and only plain text" {
    assert_equal "$(jq -c '[.score, .output_format, (.tests[] | [.name, .score, .max_score, .status])]' \
        "$ALL"/gradescope/detour-*)" \
        '[66.67,"text",["sample",0,0,"passed"],["random",40,60,"failed"],["final",26.67,40,"failed"]]'
    assert_contains "$(jq -r '.tests[1].output' "$ALL"/gradescope/detour-*)" 'output  ruddr'
    assert_contains "$(jq -r .output "$ALL"/gradescope/broken-*)" 'a.cpp:1: error'
    assert_equal "$(jq -c '[.tests[].status] | unique' "$ALL"/gradescope/broken-*)" '["failed"]'
}

@test "of a hidden group, nothing but verdicts and scores reaches a student" {
    assert_equal "$(cd "$ALL" && grep -rl SECRET .)" ./results.json
    jq -c '(.tests[] | select(.group == "final")) += {message: "other", reason: "too-long",
            hint: "reversed", case: 5, move: 6, cpu_ms: 1, wall_ms: 2, memory_kib: 3, run_again: true}
        | del(.tests[] | select(.group == "final") | .evidence)
        | .groups[2] += {cpu_ms: 4, memory_kib: 5}' "$RECORDS" | render-records out junit gradescope
    diff -r -x results.json -x index.html -x .tilejudge-files "$ALL" out
    run ! cmp -s "$ALL/results.json" out/results.json
}

@test "file names are safe, distinct in any case, and the same in any class" {
    make_records Ann ann ann ../../Ann . '' CON $'a\nb' "$(printf '长%.0s' {1..200})" | render-records out
    assert_equal "$(find out/students -type f -printf '%f\n' | sort -fu | wc -l)" 9
    assert_equal "$(find . -name '*.html' ! -path './out/students/*')" ./out/index.html
    make_records Ann | render-records single
    cmp single/students/* "out/$(jq -r '.submissions[0].page' single/results.json)"
    assert_equal "$(ls single/students)" Ann-5a543317.html
}

@test "an id distinguishes equal names, in any order" {
    make_records Ann | jq -c '.student_id = ("007", "=8")' | tee both | render-records out junit
    assert_equal "$(csv_to_json out/grades.csv | jq -r '[.[].student_id] | join(" ")')" "007 '=8"
    assert_equal "$(xmllint --xpath 'string(//testsuite/@name)' out/junit.xml)" 'Ann (007)'
    tac both | render-records reversed
    diff -r out/students reversed/students
}

@test "a rerun leaves unchanged pages alone, restores deleted ones, and keeps permissions" {
    select_records right detour | render-records out
    before=$(stat -c %i out/students/right-*)
    rm out/students/detour-*
    chmod 600 out/grades.csv
    select_records right detour | render-records out
    assert_equal "$(stat -c %i out/students/right-*)" "$before"
    cmp out/students/detour-* "$ALL"/students/detour-*
    assert_equal "$(stat -c %a out/grades.csv)" 600
}

@test "stale reports are removed, and unmanaged files are kept" {
    select_records right detour | render-records out junit gradescope
    cp out/students/detour-* 'out/students/detour, marked.html'
    echo mine | tee out/notes.txt out/students/mine-01234567.html out/gradescope/mine-01234567.json
    ln -s "$ALL"/students/broken-* out/students/link-01234567.html
    mkdir out/.tilejudge-stage
    touch out/.tilejudge-stage/0
    select_records right | render-records out
    assert_equal "$(cd out && find . ! -type d ! -name 'right-*.html' | LC_ALL=C sort | tr '\n' ' ')" \
        "./.tilejudge-files ./grades.csv ./gradescope/mine-01234567.json ./index.html ./notes.txt ./results.json \
./students/detour, marked.html ./students/link-01234567.html ./students/mine-01234567.html "
    echo mine >out/junit.xml
    select_records right | render-records out
    assert_equal "$(cat out/junit.xml)" mine
}

@test "a report that fails leaves the previous one intact" {
    cp -r "$ALL" out
    run -2 render-records out junit < <(select_records right && echo '{}')
    diff -r "$ALL" out
    run -3 bash -c 'trap "" XFSZ; ulimit -f 64; render-records out' <"$RECORDS"
    assert_contains "$output" 'cannot write out/results.json: File too large'
    diff -r "$ALL" out
}

@test "an empty class gives well-formed files" {
    render-records out junit </dev/null
    assert_equal "$(jq -c .submissions out/results.json)" '[]'
    assert_equal "$(csv_to_json out/grades.csv)" '[]'
    xmllint --noout out/junit.xml
}
