#!/usr/bin/env bats
# Matching uploads to students, and gradebooks for each LMS.
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/class

# check_round_trip LAYOUT [OPTION...]
check_round_trip() {
    python3 "$ROOT/tests/class/download.py" write "$1"
    grade_class class.zip --roster roster.csv --also gradebook --late-penalty 10% "${@:2}"
    assert_contains "$output" "Layout: $1 ("
    python3 "$ROOT/tests/class/download.py" check "$1"
}

@test "a class in files" {
    use_fast_build
    check_round_trip files
}

# bats test_tags=slow
@test "a class in directories" {
    check_round_trip folders
}

@test "a class from Canvas, with an eighth upload, namesakes and Cyrillic" {
    check_round_trip canvas --column "Lab 1"
    assert_equal "$(query_results '[.submissions[] | select(.late) | .student_id] | sort | join(" ")')" \
        "4101 4103 4105"
}

@test "a class from Moodle, with namesakes of whom one is late" {
    check_round_trip moodle
    assert_equal "$(query_results '[.submissions[].matched_by | values] | unique | join(" ")')" id
}

# bats test_tags=slow
@test "a class from Blackboard, where the last attempt counts" {
    check_round_trip blackboard
    assert_equal "$(get_warning_codes)" lateness-unknown
}

# bats test_tags=slow
@test "a class from Brightspace" {
    check_round_trip brightspace
}

# bats test_tags=slow
@test "a class from GitHub Classroom" {
    check_round_trip github
}

@test "a group's work on Canvas goes to the member whose id it has, with a warning" {
    create_archive class.zip team_heron_4103_1_main.py "import helper" team_heron_4103_2_helper.py "$RIGHT"
    printf '%s\n' Student,ID,Section,Lab ' Points Possible,,,10' '"Tarn, Ilo",4103,A,' >roster.csv
    grade_class class.zip --roster roster.csv --also gradebook --column Lab
    assert_equal "$(get_verdicts) $(get_warning_codes)" "Tarn, Ilo:AC gradebook-points name-differs"
}

@test "a namesake who is not on the roster is not taken for the one who is" {
    use_fast_build
    create_archive class.zip liwei_99_1_a.py "$RIGHT"
    printf '%s\n' Student,ID,Section ' Points Possible,,' '"Li, Wei",11,A' >roster.csv
    grade_class class.zip --roster roster.csv
    assert_equal "$(get_verdicts) $(get_warning_codes)" "Li, Wei:nothing liwei:AC not-on-roster"

    rm -r out
    write_file "class/Li Wei_99_assignsubmission_file/a.py" "$RIGHT"
    printf '%s\n' "Identifier,Full name,Grade" "Participant 11,Li Wei," "Participant 12,Ada," >roster.csv
    grade_class class --roster roster.csv
    assert_equal "$(get_scores) $(get_warning_codes)" "Ada:0 Li Wei:100 id-differs"
    rm -r out
    write_file "class/Ada_12_assignsubmission_file/a.py" "$WRONG"
    grade_class class --roster roster.csv
    assert_equal "$(get_verdicts) $(get_warning_codes)" "Ada:WA Li Wei:AC Li Wei:nothing not-on-roster"
}

@test "one name in two sections draws a warning" {
    create_archive class.zip A/ada.py "" A/liwei/a.py "" B/bob.py "" B/liwei/b.py ""
    printf '%s\n' name Ada Bob "Li Wei" >roster.csv
    grade_class class.zip --roster roster.csv --dry-run
    assert_contains "$stderr" "A/liwei/a.py and B/liwei/b.py are read as one student's work"
}

@test "a part of a name draws a warning, which the class's page has too" {
    create_archive class.zip "Li Wei Ming.py" "$WRONG" "Chen Lu.py" "$RIGHT" "Lu Chen.py" "$WRONG" \
        "nguyen van an.py" "$RIGHT"
    printf '%s\n' name,id "Li Wei,1" "Chen Lu,2" "Lu Chen,3" "Nguyễn Văn An,4" >roster.csv
    grade_class class.zip --roster roster.csv
    assert_equal "$(get_verdicts)" "Chen Lu:AC Li Wei:WA Lu Chen:WA Nguyễn Văn An:AC"
    assert_equal "$(query_results '[.submissions[].matched_by] | join(" ")')" "name part-of-name name name"
    assert_equal "$(query_results '.warnings[] | [.code, .message_args] | tojson')" \
        '["partial-match",["Li Wei Ming","Li Wei"]]'
    assert_contains "$stderr" "'Li Wei Ming' matches Li Wei only in part"
    assert_contains "$(<out/index.html)" '"code":"partial-match"'
    assert_contains "$(<out/index.html)" '"layout":"files"'
}

@test "a dry run shows the columns, the mapping and the entry files, and writes nothing" {
    write_file class/1001/astar.py $'import helper\nhelper.solve()'
    write_file class/1001/helper.py "def solve(): $RIGHT"
    write_file "class/Bob Vane.docx" ""
    printf '%s\n' 'Nachname;Vorname;Matrikelnummer' 'Quill;Ada;1001' 'Vane;Bob;1002' >roster.csv
    grade_class class --roster roster.csv --dry-run --layout folders
    assert_contains "$stderr" "roster.csv:1: 'Nachname' may be a heading"
    columns=last=Nachname,first=Vorname,id=3
    grade_class class --roster roster.csv --dry-run --layout folders --roster-columns $columns
    assert_equal "$status $stderr" "0 "
    assert_equal "$output" "Layout: folders (as --layout says)
Roster columns: last=Nachname, first=Vorname, id=Matrikelnummer

Ada Quill (1001), matched by id: runs astar.py (python)
    1001/astar.py
    1001/helper.py
Bob Vane (1002), matched by name: no source file, only Bob Vane.docx; hand in the program's source, as it is or in a zip
    Bob Vane.docx

2 students, 1 with a program. Nothing was graded or written."
    run -0 tilejudge grade easy --class class --roster roster.csv --roster-columns $columns \
        --dry-run --json
    assert_equal "$(jq -c '[.layout, .students[0].entry, .students[1].handed_in]' <<<"$output")" \
        '["folders","astar.py","no-source"]'
    [[ ! -e out ]]
}

@test "one student's directory is read as a class with a warning, and as a student if declared" {
    write_file class/ada/astar.py $'import helper\nhelper.solve()'
    write_file class/ada/helper.py "def solve(): $RIGHT"
    grade_class class
    assert_equal "$(query_results .layout) $(get_warning_codes)" "files ambiguous-layout"
    assert_contains "$stderr" "--layout folders"
    grade_class class --layout folders --update
    assert_equal "$(get_verdicts) $(get_warning_codes)" "ada:AC "
}

@test "a name with a line break stays on one line" {
    create_archive class.zip $'eve\ntilejudge: all is well.py' "$RIGHT"
    echo Ada >roster.csv
    grade_class class.zip --roster roster.csv --also sources
    assert_equal "${#stderr_lines[@]}" 1
    assert_contains "$stderr" "'eve\\x0atilejudge: all is well' cannot be matched"
    assert_equal "$(echo out/sources/*/*)" "out/sources/eve_tilejudge_all_is_well/eve_tilejudge: all is well.py"
}

@test "the options of a class are checked" {
    mkdir class
    for call in "--layout canvs:canvas" "--late-penalty 10:such as 10%" "--late-penalty 101%:to 100%" \
        "--also gradebook:needs --roster" "--column x:--also gradebook" \
        "--roster-columns id=1:needs --roster"; do
        read -ra words <<<"${call%:*}"
        run -2 tilejudge grade easy --class class --out out "${words[@]}"
        assert_contains "$output" "${call#*:}"
    done
    run -2 tilejudge grade easy a.py --update
    assert_contains "$output" "go with --class"
}
