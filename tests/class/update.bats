#!/usr/bin/env bats
# After the first run: resubmissions, changed scores, and files that are written again.
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/class

grade_three_students() {
    create_archive three.zip Ada.py "$RIGHT" Sid.py "$RIGHT" Bob.py "$RIGHT"
    create_archive again.zip Bob.py "$WRONG"
    printf '%s\n' 20260001,Ada 20260002,Sid 20260003,Bob >roster.csv
    PROGRAM=$FAST grade_class three.zip --roster roster.csv "$@"
}

get_student_ids() {
    query_results '[.submissions[].student_id] | join(" ")'
}

@test "--update grades a resubmission and keeps the rest, with or without the roster" {
    grade_three_students
    assert_equal "$(get_student_ids)" "20260001 20260003 20260002"
    before=$(query_results '.submissions[0]')
    grade_class again.zip --roster roster.csv --update --also gradebook --also sources
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:70 Sid:100 "
    assert_equal "$(query_results '.submissions[0]')" "$before"
    assert_contains "$output" "1 judged now, 0 reused, 2 kept"
    assert_equal "$(<out/gradebook.csv)" $'20260001,Ada,100\n20260002,Sid,100\n20260003,Bob,70'
    assert_equal "$(cat out/sources/Ada/Ada.py) $(cat out/sources/Bob/Bob.py)" "$RIGHT $WRONG"

    create_archive more.zip 20260002.py "$WRONG" "Ada Two.py" "$WRONG" bob.pdf ""
    grade_class more.zip --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Ada Two:70 Bob:70 Sid:70 earlier-result-kept"
    assert_equal "$(get_student_ids)" "20260001  20260003 20260002"
    pages=(out/students/*)
    assert_equal "${#pages[@]}" 4
    [[ ! -e out/gradebook.csv && ! -e out/sources ]]
}

@test "without --update, dropped grades draw a warning, and come back with it" {
    use_fast_build
    grade_three_students
    grade_class again.zip --roster roster.csv
    assert_equal "$(get_verdicts) $(get_warning_codes)" "Ada:nothing Bob:WA Sid:nothing results-dropped"
    assert_contains "$stderr" "(Ada; Sid); run this again with --update"
    grade_class again.zip --roster roster.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:70 Sid:100 results-restored"
    grade_class again.zip
    assert_equal "$(get_verdicts) $(get_warning_codes)" "Bob:WA results-dropped"
}

@test "--update keeps namesakes apart, and gives earlier results to a later roster" {
    use_fast_build
    create_archive first.zip liwei_11_1_a.py "$RIGHT" liwei_12_2_a.py "$RIGHT"
    create_archive again.zip liwei_12_3_a.py "$WRONG"
    grade_class first.zip
    grade_class again.zip --update
    assert_equal "$(get_scores)" "liwei (11):100 liwei (12):70"
    printf '%s\n' Student,ID,Section '"Li, Wei",12,A' '"Li, Wei",11,A' >roster.csv
    grade_class again.zip --update --roster roster.csv
    assert_equal "$(get_scores) $(get_student_ids)" "Li, Wei:100 Li, Wei:70 11 12"
}

# bats test_tags=slow
@test "--update keeps two sections apart that number their students alike" {
    create_archive a.zip 1.py "$RIGHT" 2.py "$RIGHT"
    create_archive b.zip 1.py "$WRONG" 2.py "$WRONG"
    printf '%s\n' id,name 1,Ada 2,Bob 3,Cy >a.csv
    printf '%s\n' id,name 1,Xia 2,Yan >b.csv
    grade_class a.zip --roster a.csv
    grade_class b.zip --roster b.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:100 Xia:70 Yan:70 not-on-roster"

    rm -r out
    create_archive b.zip 1.py "$WRONG"
    grade_class a.zip --roster a.csv
    grade_class b.zip --roster b.csv --update
    assert_equal "$(get_scores)" "Ada:100 Bob:100 Xia:70 Yan:0"
}

# bats test_tags=slow
@test "--update gives nobody the work that was in doubt before" {
    printf '%s\n' id,name "1001,Chen Lu" "1002,Lu Chen" 1003,Ada 1004,Bob >roster.csv
    create_archive class.zip chenlu_71_1_a.py "$RIGHT" bob_72_2_a.py "$WRONG" ada.py "$RIGHT" 1003.py "$WRONG"
    create_archive again.zip bob_72_3_a.py "$RIGHT"
    grade_class class.zip --roster roster.csv
    grade_class again.zip --roster roster.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "1003:70 Ada:0 Bob:100 Chen Lu:0 Lu Chen:0 ada:100 chenlu:100 not-on-roster"
}

# bats test_tags=slow
@test "a later roster gives a student the earlier program, and not the earlier report" {
    create_archive class.zip 1001-a-report.pdf "" 1001-b.py "$RIGHT" 1002.py "$WRONG"
    create_archive again.zip 1002.py "$RIGHT"
    printf '%s\n' id,name 1001,Ada 1002,Bob >roster.csv
    grade_class class.zip
    grade_class again.zip --roster roster.csv --update
    assert_equal "$(get_scores)" "1001-a-report:0 Ada:100 Bob:100"
}

@test "--update refuses one student's own archive, and takes the directory around it" {
    use_fast_build
    grade_three_students
    mkdir late
    create_archive late/20260003-Bob.zip main.py "$WRONG"
    grade_class late/20260003-Bob.zip --roster roster.csv --update
    assert_equal "$status $(get_scores)" "2 Ada:100 Bob:100 Sid:100"
    assert_contains "$stderr" "put it into a directory"
    grade_class late --roster roster.csv --update
    assert_equal "$(get_scores)" "Ada:100 Bob:70 Sid:100"
}

# bats test_tags=slow
@test "a damaged resubmission does not replace a program" {
    grade_three_students
    create_archive again.zip Bob.zip "PK cut short"
    grade_class again.zip --roster roster.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:100 Sid:100 earlier-result-kept"
}

@test "the first download, graded again, warns that it undoes a resubmission" {
    use_fast_build
    grade_three_students
    grade_class again.zip --roster roster.csv --update
    grade_class three.zip --roster roster.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:100 Sid:100 older-work"
    assert_contains "$stderr" "the grade of Bob is for older work"
    grade_class again.zip --roster roster.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:70 Sid:100 "
}

@test "--update refuses results of other groups, warns of other tests, and outlives the store" {
    use_fast_build
    grade_three_students
    rm out/results.sqlite
    sed -i 's/4 5 6 x 7 8/4 5 x 7 8 6/' easy/puzzle.yaml
    grade_class again.zip --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:70 Sid:100 other-tests"
    sed -i 's/points: 30/points: 20/' easy/puzzle.yaml
    grade_class again.zip --update
    assert_equal "$status $(get_scores)" "2 Ada:100 Bob:70 Sid:100"
    assert_contains "$stderr" "two (30), one (70); the problem now has two (20), one (70)"

    rm out/results.sqlite
    sed -i '$d' out/results.json
    grade_class again.zip --update
    assert_equal "$status" 2
    assert_contains "$stderr" "results.json:5: the earlier results are not as tilejudge wrote them"
}

# bats test_tags=slow
@test "--update keeps the results in a directory that release 0.1.0 wrote" {
    tar -xzf "$ROOT/tests/release/0.1.0/stored.tar.gz"
    summary='[.submissions[] | select(.name != "Newcomer") | {name, student_id, verdict, score, page,
        tests: [.tests[] | {name, verdict, message, cpu_ms}]}]'
    before=$(query_results "$summary")
    (($(query_results '[.submissions[] | select(.score > 0)] | length') > 0))
    write_file late/Newcomer.py "$WRONG"
    run -1 tilejudge grade problem --class late --out out --update --roster roster.csv
    assert_equal "$(query_results "$summary")" "$before"
    assert_contains "$(get_verdicts)" Newcomer:WA
}

@test "a penalty and adjustments reach every report, and the original score stays" {
    create_archive class.zip ada_LATE_11_1_a.py "$RIGHT" bob_LATE_12_2_a.py "$WRONG" cy_13_3_a.py "$WRONG"
    printf '%s\n' Student,ID,Section Ada,11,A Bob,12,A Cy,13,A Dee,14,A >roster.csv
    printf '%s\r\n' 'Student;Score;Change;Reason' '12;;-2,5;Used <a> library' 'dee;40;;By mail' >adjust.csv
    grade_class class.zip --roster roster.csv --late-penalty 10% --adjust adjust.csv \
        --also gradebook --also junit --also gradescope
    assert_equal "$(get_scores)" "Ada:90 Bob:60.5 Cy:70 Dee:40"
    assert_equal "$(query_results '.submissions[1] | [.late, .original_score, .adjustment] | tojson')" \
        '[true,70,{"change":-2.5,"reason":"Used <a> library"}]'
    note="The score from the tests is 70. The work was late, so 10% is taken off. \
The teacher changed the score by -2.5: Used"
    for report in out/grades.csv out/junit.xml out/students/Bob* out/gradescope/Bob*; do
        assert_contains "$(<"$report")" "$note"
    done
    assert_contains "$output" "$note"
    assert_equal "$(jq .score out/gradescope/Bob*)" 60.5
    assert_equal "$(cut -d, -f4 out/gradebook.csv | xargs)" "easy 90 60.5 70 40"

    create_archive again.zip cy_13_4_a.py "$RIGHT"
    grade_class again.zip --roster roster.csv --update
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:90 Bob:60.5 Cy:100 Dee:40 "
    grade_class again.zip --roster roster.csv --update --late-penalty 0%
    assert_equal "$(get_scores)" "Ada:100 Bob:67.5 Cy:100 Dee:40"
    grade_class class.zip --roster roster.csv --late-penalty 10% --adjust adjust.csv
    grade_class class.zip --roster roster.csv
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:100 Bob:70 Cy:70 Dee:0 adjustment-lapsed penalty-lapsed older-work"

    echo 'Eve;1;;Who' >>adjust.csv
    grade_class class.zip --roster roster.csv --adjust adjust.csv
    assert_equal "$status" 2
    assert_contains "$stderr" "adjust.csv:4: no student has the id or whole name 'Eve'"
}

@test "a judge error leaves the gradebook's cell empty, unless the teacher sets a score" {
    write_file class/ann.c 'int main(void) {}'
    write_file class/bob.c 'int main(void) {}'
    export XDG_CONFIG_HOME=$PWD/config
    write_file config/tilejudge/languages.yaml '{format: 1, languages: {c: {find: [no-such-compiler]}}}'
    printf '%s\n' name ann bob >roster.csv
    printf '%s\n' student,score,reason 'bob,50,By hand' >adjust.csv
    grade_class class --roster roster.csv --adjust adjust.csv --also gradebook
    assert_equal "$(xargs <out/gradebook.csv)" "name,easy ann, bob,50"
    assert_equal "$(cut -d, -f4 out/grades.csv | xargs)" "score 50"
}

@test "a gradebook that the teacher wrote or edited is never replaced" {
    use_fast_build
    grade_three_students --also gradebook
    grade_class three.zip --roster out/gradebook.csv
    assert_equal "$status" 2
    echo "20260004,Eve,50" >>out/gradebook.csv
    grade_class three.zip --roster roster.csv --also gradebook
    assert_equal "$status" 2
    assert_contains "$stderr" "gradebook.csv"
    grade_class three.zip --roster roster.csv
    assert_equal "$status $(get_warning_codes)" "0 stale-file"
    assert_contains "$(<out/gradebook.csv)" Eve
}

@test "sources/ has each student's graded files, and namesakes get their ids" {
    write_file class/1001/lab/main.py "import helper"
    write_file class/1001/lab/helper.py "$RIGHT"
    write_file class/1001/report.pdf ""
    write_file class/1002.py "$WRONG"
    printf '%s\n' "1001,Li Wei" "1002,Li Wei" "1003,Ada" >roster.csv
    grade_class class --roster roster.csv --also sources
    assert_equal "$(cd out/sources && echo */*)" "Li_Wei_1001/helper.py Li_Wei_1001/main.py Li_Wei_1002/1002.py"
    assert_contains "$output" "Li Wei (1002)  python"
}
