#!/usr/bin/env bats
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/class

@test "a directory, a zip and a tar of one class give the same rows, and nobody disappears" {
    write_file download/lab/README.txt "notes"
    write_file download/lab/ann.py "$RIGHT"
    write_file download/lab/bob/src/solve.py "$WRONG"
    write_file download/lab/bob/.vscode/task.py ""
    write_file download/lab/cy.docx ""
    write_file download/lab/dee/a.py "$RIGHT"
    write_file download/lab/dee/a.c "int main(void) {}"
    write_file download/lab/fay/main.py "import helper"
    write_file download/lab/fay/helper.py "$RIGHT"
    write_file download/lab/gus.zip "not an archive"
    write_file download/__MACOSX/lab/._ann.py ""
    write_file download/lab/.DS_Store ""
    mkdir download/lab/hal
    create_archive download/lab/eve.zip homework/main.py "$RIGHT"
    (cd download && zip -qr ../class.zip . && tar czf ../class.tar.gz .)
    for class in download class.zip class.tar.gz; do
        grade_class $class
        assert_equal "$status" 1
        assert_equal "$(get_verdicts)" \
            "ann:AC bob:WA cy:no-source dee:several-programs eve:AC fay:AC gus:refused hal:no-source"
    done
    assert_contains "$output" "no source file"
    assert_equal "$(query_results '.submissions[1].score')" 70
    assert_contains "$(query_results '.submissions[2].message')" cy.docx
    [[ -s out/index.html && -s out/grades.csv ]]
}

@test "a class of one is not mistaken for a wrapper" {
    write_file class/ann/main.py "$RIGHT"
    grade_class class
    assert_equal "$status $(get_verdicts)" "0 ann:AC"
}

# bats test_tags=slow
@test "Canvas and Moodle names give the student's, and namesakes stay apart" {
    create_archive canvas.zip lovelaceada_101_9001_main-1.py "import helper" \
        lovelaceada_101_9002_helper-2.py "$RIGHT" turingalan_LATE_102_9003_my_try.py "$WRONG"
    grade_class canvas.zip
    assert_equal "$(get_verdicts)" "lovelaceada:AC turingalan:WA"
    create_archive moodle.zip "Li Wei_7_assignsubmission_file_/a.py" "$RIGHT" \
        "Li Wei_8_assignsubmission_file_a.py" "$WRONG" \
        "Ada King_9_assignsubmission_onlinetext_/onlinetext.html" ""
    grade_class moodle.zip
    assert_equal "$(get_verdicts)" "Ada King:no-source Li Wei (7):AC Li Wei (8):WA"
}

# bats test_tags=slow
@test "an unexpected file does not hide the wrapper, and a document alone is still a submission" {
    write_file class/lab/ann.py "$RIGHT"
    write_file class/lab/index.py "$WRONG"
    write_file class/lab/bob/readme.py "$RIGHT"
    write_file class/task.pdf ""
    ln -s bob class/lab/cy
    grade_class class
    assert_equal "$(get_verdicts)" "ann:AC bob:AC cy:refused index:WA task:no-source"
    write_file class/model.py "$RIGHT"
    grade_class class
    assert_equal "$(get_verdicts)" "lab:several-programs model:AC task:no-source"
    assert_contains "$stderr" "'lab' holds most of the files"
    write_file late/ann/report.docx ""
    write_file late/bob.docx ""
    grade_class late
    assert_equal "$(get_verdicts)" "ann:no-source bob:no-source"
}

@test "sections are opened where their names or the roster show several students" {
    use_fast_build
    mkdir class
    create_archive class/submissions.zip ada_101_9001_main.py "$RIGHT" alan_102_9002_main.py "$WRONG" \
        cy_103_text.html ""
    write_file class/late.py "$RIGHT"
    grade_class class
    assert_equal "$(get_verdicts)" "ada:AC alan:WA cy:no-source late:AC"

    create_archive course.zip monday/ann.py "$RIGHT" monday/lab2_2026002/main.py "$WRONG" \
        "2026003 Cyril/2026003.py" "import cyril" "2026003 Cyril/cyril.py" "$RIGHT"
    printf '%s\n' 2026001,Ann 2026002,Bob 2026003,Cyril >roster.csv
    grade_class course.zip --roster roster.csv
    assert_equal "$(get_verdicts)" "Ann:AC Bob:WA Cyril:AC"
}

# bats test_tags=slow
@test "names that only look like Canvas's do not make a class one student" {
    create_archive class.zip lab_2_2026001_a.py "$RIGHT" lab_2_2026002_b.py "$WRONG"
    grade_class class.zip
    assert_equal "$(get_verdicts)" "lab_2_2026001_a:AC lab_2_2026002_b:WA"
    for id in 1 2; do write_file "class/cs_101_202600${id}_x.py" "$RIGHT"; done
    printf '%s\n' 2026001,Ann 2026002,Bob >roster.csv
    grade_class class --roster roster.csv
    assert_equal "$(get_verdicts)" "Ann:AC Bob:AC"
    for id in 3 4 5; do write_file "class/cs_101_202600${id}_x.docx" ""; done
    grade_class class
    assert_equal "$(query_results '.submissions | length')" 5
}

@test "a file that is also in a zip counts once, beside the files that it needs" {
    use_fast_build
    main=$'import helper\nhelper.solve()'
    write_file class/ann_11_1_main.py "$main"
    create_archive class/ann_11_2_project.zip main.py "$main"$'\n' \
        helper.py "def solve(): $RIGHT"
    write_file class/bob.py "$RIGHT"
    create_archive class/bob.zip main.py "$RIGHT"$'\n'
    write_file class/cy_13_3_try-1.py "$RIGHT"
    write_file class/cy_13_4_try-2.py "$WRONG"
    grade_class class
    assert_equal "$(get_verdicts)" "ann:AC bob:AC cy:several-programs"
}

@test "GBK names are decided for the whole archive" {
    # The second is valid UTF-8 by chance, and the third ends in the byte of a backslash.
    encode_gbk() { printf %s "$1" | iconv -t GBK; }
    create_archive class.zip "$(encode_gbk 张三).py" "$RIGHT" "$(encode_gbk 郑伟).py" "$WRONG" "$(encode_gbk 王錦)/a.py" "$RIGHT"
    LC_ALL=C grade_class class.zip --encoding gbk
    assert_equal "$(get_verdicts)" "张三:AC 王錦:AC 郑伟:WA"
}

@test "links, escaping paths and bombs cost only their owner, and touch nothing" {
    write_file secret.py "$RIGHT"
    mkdir work && cd work && mv ../easy .
    create_archive class.tgz lab/ann.py "$RIGHT" lab/link.py "->$PWD/../secret.py" ../escape.py "$RIGHT" \
        lab/dots/../../../../up.py "$RIGHT" lab/venv/main.py "$RIGHT" lab/venv/python "->/usr/bin"
    grade_class class.tgz
    assert_equal "$(get_verdicts)" "ann:AC dots:refused escape:refused link:refused venv:AC"
    assert_equal "$(echo * ../*.py)" "class.tgz easy out ../secret.py"

    write_file class/ann.py "$RIGHT"
    ln -s ../../secret.py class/link.py
    mkfifo class/pipe.py
    head -c 5M /dev/zero >class/huge.py
    truncate -s 600M zeros && tar czSf class/bomb.tar.gz zeros
    write_file main.py "$RIGHT" && zip -q 0.zip main.py
    for depth in 1 2 3 4; do zip -q $depth.zip $((depth - 1)).zip; done
    mv 4.zip class/nested.zip
    grade_class class
    assert_equal "$(get_verdicts)" "ann:AC bomb:refused huge:refused link:refused nested:refused pipe:refused"
    assert_contains "$(query_results '.submissions[1].message')" "more than 512 MiB"
}

@test "a class archive that is cut short is refused whole" {
    create_archive class.zip ann.py "$RIGHT" bob.py "$RIGHT"
    head -c 100 class.zip >short.zip
    grade_class short.zip
    assert_equal "$status" 2
    assert_contains "$stderr" "short.zip: it is not a complete zip, tar, 7z or RAR archive"
    [[ ! -e out/results.json ]]
}

@test "a roster names students, adds the absent and never guesses" {
    write_file class/lovelaceada_101_9001_main.py "$RIGHT"
    write_file class/lab2_20260002张三.py "$RIGHT"
    write_file class/20260004.py "$WRONG"
    write_file class/liwei.py "$RIGHT"
    printf '%s\r\n' 'Search lab' '学号;姓名' '20260001;"Lovelace, Ada"' '20260002;张三' \
        '20260003;Li Wei' '20260004;Li Wei' ';' '20260005;Alan Turing' | iconv -t GBK >roster.csv
    export TILEJUDGE_ENCODING=gbk
    grade_class class --roster roster.csv
    assert_equal "$(get_verdicts)" "Alan Turing:nothing Li Wei:nothing Li Wei:WA Lovelace, Ada:AC liwei:AC 张三:AC"
    assert_equal "$(query_results '[.submissions[].student_id] | join(" ")')" \
        "20260005 20260003 20260004 20260001  20260002"
    assert_contains "$stderr" "'liwei' cannot be matched"

    printf '%s\n' liwei zoe >roster.csv
    grade_class class --roster roster.csv
    assert_contains "$(get_verdicts)" "liwei:AC lovelaceada:AC zoe:nothing"
    assert_equal "$(query_results .reused)" 4

    printf 'name\n"Ada\n' >roster.csv
    grade_class class --roster roster.csv
    assert_equal "$status" 2
    assert_contains "$stderr" "roster.csv:2: a quote opens here"
}

@test "a report never displaces a program, and a student with two uploads keeps a row" {
    write_file class/张三.docx ""
    write_file class/lab2_张三.py "$RIGHT"
    write_file class/2026002李四.py "$RIGHT"
    write_file class/2026002李四_报告.pdf ""
    write_file class/2026003.docx ""
    write_file class/2026004_old.py "$WRONG"
    write_file class/2026004_new.py "$RIGHT"
    printf '%s\n' 1,2026001,张　三 2,2026002,李四 3,2026003.0,Cy 4,2026004,Dee >roster.csv
    grade_class class --roster roster.csv
    assert_equal "$(get_verdicts)" \
        "2026004_new:AC 2026004_old:WA Cy:no-source Dee:several-programs 张　三:AC 李四:AC"
}

# bats test_tags=slow
@test "Canvas's grade book is a roster, with accents and a student in two sections" {
    write_file class/garciajose_101_9001_main.py "$RIGHT"
    write_file class/$'Zoe\xcc\x88 Z\xcc\x87ak.py' "$WRONG"
    printf '%s\n' Student,ID,Section,Lab ',,,Manual Posting' '    Points Possible,,,100' \
        '"García, José",101,A,' '"García, José",101,B,' '"Żak, Zoë",102,A,' >roster.csv
    grade_class class --roster roster.csv
    assert_equal "$(get_verdicts)" "García, José:AC Żak, Zoë:WA"
}

@test "a second run judges only what changed" {
    use_fast_build
    write_file class/ann.py "$RIGHT"
    write_file class/bob.py "$WRONG"
    count_reused() {
        grade_class class "$@"
        query_results .reused
    }
    assert_equal "$(count_reused)" 0
    cp out/results.json first.json
    assert_equal "$(count_reused)" 2
    assert_equal "$(query_results .submissions)" "$(jq .submissions first.json)"
    echo "# a comment" >>easy/puzzle.yaml
    assert_equal "$(count_reused)" 2
    write_file class/bob.py "$RIGHT"
    assert_equal "$(count_reused)" 1
    assert_equal "$(get_verdicts)" "ann:AC bob:AC"
    assert_equal "$(count_reused --time 2s)" 0
    sed -i 's/points: 30/points: 20/' easy/puzzle.yaml
    assert_equal "$(count_reused)" 0
    sed -i 's/4 5 6 x 7 8/4 5 x 7 8 6/' easy/puzzle.yaml
    assert_equal "$(count_reused)" 0
    assert_equal "$(get_verdicts)" "ann:WA bob:WA"
}

# bats test_tags=slow
@test "a JE stops nobody else and is tried again; a changed toolchain is judged again" {
    write_file class/ann.py "$RIGHT"
    write_file class/bob.c 'int main(void) { return 1; }'
    export XDG_CONFIG_HOME=$PWD/config
    write_file config/tilejudge/languages.yaml '{format: 1, languages: {c: {find: [no-such-compiler]}}}'
    for _ in 1 2; do
        grade_class class
        assert_equal "$status $(get_verdicts)" "3 ann:AC bob:JE"
    done
    assert_equal "$(query_results .reused)" 1
    rm config/tilejudge/languages.yaml
    grade_class class
    assert_equal "$(query_results .reused) $(get_verdicts)" "1 ann:AC bob:RE"
    write_file config/tilejudge/languages.yaml '{format: 1, languages: {c: {options: [-std=gnu99]}}}'
    grade_class class
    assert_equal "$(query_results .reused)" 1
}

# execute_sql STATEMENT
execute_sql() {
    python3 -c 'import sqlite3, sys
with sqlite3.connect("out/results.sqlite") as store: store.execute(sys.argv[1])' "$1"
}

@test "a damaged result is judged again, and a newer store is left alone" {
    write_file class/bob.py "$WRONG"
    grade_class class
    execute_sql "UPDATE results SET record = replace(record, '70', '99')"
    grade_class class
    assert_equal "$(query_results '[.reused, .submissions[0].score] | tojson')" "[0,70]"
    execute_sql "PRAGMA user_version = 3"
    grade_class class
    assert_equal "$status" 2
    assert_contains "$stderr" "out/results.sqlite: the database has schema version 3"
}

@test "a store that is no database is refused, with its path and advice" {
    write_file class/bob.py "$WRONG"
    write_file out/results.sqlite "$(seq 1000)"
    grade_class class
    assert_equal "$status" 2
    assert_contains "$stderr" "out/results.sqlite: the database failed: file is not a database; move it away"
    assert_equal "$(<out/results.sqlite)" "$(seq 1000)"
}

create_mixed_class() {
    cp "$ROOT/tests/bench/class.yaml" easy/puzzle.yaml
    python3 "$ROOT/tests/bench/make_class.py" class "$1" >expected
}

assert_expected_verdicts() {
    query_results '.submissions[] | "\(.name) \(.verdict)"' | diff expected -
}

# The last run reused some stored results, but not all.
assert_resumed() {
    query_results '.reused > 0 and .reused < (.submissions | length)' | grep -x true
}

@test "after a full disk the same command resumes" {
    skip_without_tmpfs
    create_mixed_class 8
    # shellcheck disable=SC2016 # for the inner shell
    run -3 run_with_tmpfs 132k sh -c '"$@"; status=$?; cp -a small/out .; exit $status' sh \
        "$FAST" grade easy --class class --out small/out
    assert_contains "$output" "disk is full"
    [[ ! -e out/results.json ]]
    run -1 "$FAST" grade easy --class class --out out
    assert_expected_verdicts
    assert_resumed
}

get_wal_size() {
    stat -c %s out/results.sqlite-wal 2>/dev/null || echo 0
}

# interrupt_grading SIGNAL: grades until one more result is stored, and for a random delay more.
interrupt_grading() {
    local empty_store=50000 before status=0
    before=$(get_wal_size)
    env --default-signal=INT "$FAST" grade easy --class class --out out --jobs 2 >/dev/null 3>&- &
    while kill -0 $! && (($(get_wal_size) <= before || $(get_wal_size) < empty_store)); do sleep 0.01; done
    sleep "0.0$((RANDOM % 5))"
    kill -s "$1" %% # unlike a saved id, a job cannot have become another process
    wait $! || status=$?
    assert_equal "$(kill -l $status)" "$1"
}

# bats test_tags=slow
@test "killed at random times, it resumes and gives the expected verdicts" {
    create_mixed_class "${CLASS_SIZE:-22}"
    RANDOM=7
    for signal in KILL INT KILL; do interrupt_grading $signal; done
    run -1 "$FAST" grade easy --class class --out out
    assert_expected_verdicts
    assert_resumed
    assert_no_output find out -name '.draft-*' -o -name '.spool-*'
}

@test "of two runs at once, one waits and judges nothing again" {
    create_mixed_class 4
    "$FAST" grade easy --class class --out out >/dev/null 2>&1 3>&- &
    run -1 "$FAST" grade easy --class class --out out
    wait $! || assert_equal $? 1
    assert_expected_verdicts
    assert_equal "$(query_results .reused)" 4
}

@test "--json prints results.json, --also adds reports, and a public seed draws a warning" {
    write_file class/ann.c 'int main(void) { return 0; }'
    sed -i '/^seed:/d' easy/puzzle.yaml
    run -1 --separate-stderr "$FAST" grade easy --class class --out class/out --stop-early \
        --json --also junit --also gradescope
    assert_equal "$output" "$(cat class/out/results.json)"
    assert_equal "$(jq '.submissions | length' <<<"$output")" 1
    assert_contains "$stderr" "seed is public"
    xmllint --noout class/out/junit.xml
    jq -e .tests class/out/gradescope/ann*.json
}

@test "invalid arguments are refused" {
    mkdir class
    run -2 tilejudge grade easy --class class
    assert_contains "$output" "needs --out"
    run -2 tilejudge grade easy --class missing --out out
    assert_contains "$output" "missing: No such file"
    run -2 tilejudge grade easy --class class --out out
    assert_contains "$output" "holds no submissions"
    run -2 tilejudge grade easy --class class --out class
    assert_contains "$output" "a directory of its own"
}
