#!/usr/bin/env bats
# A file is replaced or removed only if tilejudge wrote it and nobody has edited it.
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/class

ALL_REPORTS=(--roster roster.csv --also gradebook --also sources --also junit --also gradescope)

create_class() {
    write_file class/ann.py "$RIGHT"
    printf '%s\n' name ann >roster.csv
}

count_stored_results() {
    python3 -c 'import sqlite3
print(sqlite3.connect("out/results.sqlite").execute("SELECT count(*) FROM results").fetchone()[0])'
}

# list_reports: the paths of a complete output directory's reports.
list_reports() {
    find out -type f ! -name '.*' ! -name 'results.sqlite*' | LC_ALL=C sort
}

@test "a class refuses each foreign file before it judges anything" {
    use_fast_build
    create_class
    grade_class class "${ALL_REPORTS[@]}"
    mapfile -t paths < <(list_reports)
    assert_equal "${#paths[@]}" 8
    for path in "${paths[@]}"; do
        rm -r out
        write_file "$path" mine
        grade_class class "${ALL_REPORTS[@]}"
        assert_equal "$status $(count_stored_results) $(list_reports) $(<"$path")" "2 0 $path mine"
        assert_contains "$stderr" "$path was not written by tilejudge"
        assert_contains "$stderr" "move or delete it, or choose another --out"
    done
}

@test "a foreign database named results.sqlite is refused and unchanged" {
    create_class
    for script in 'CREATE TABLE marks (name, mark)' 'PRAGMA user_version = 1' \
        'CREATE TABLE results (name, mark); PRAGMA user_version = 2' \
        'PRAGMA journal_mode = WAL; CREATE TABLE students (name); PRAGMA user_version = 1'; do
        rm -rf out && mkdir out
        python3 -c 'import sqlite3, sys
database = sqlite3.connect("out/results.sqlite")
database.executescript(sys.argv[1])
database.close()' "$script"
        cp out/results.sqlite original.sqlite
        grade_class class
        assert_equal "$status $(echo out/*)" "2 out/results.sqlite"
        assert_contains "$stderr" "out/results.sqlite was not written by tilejudge"
        assert_contains "$stderr" "move or delete it, or choose another --out"
        cmp out/results.sqlite original.sqlite
    done
    : >out/results.sqlite
    grade_class class
    assert_equal "$status $(get_scores)" "0 ann:100"
}

# bats test_tags=slow
@test "a class refuses each edited file before it judges anything, and runs once it is moved" {
    create_class
    grade_class class "${ALL_REPORTS[@]}"
    mapfile -t paths < <(list_reports)
    write_file class/ann.py "$WRONG"
    for path in "${paths[@]}"; do
        cp "$path" original
        echo >>"$path"
        cp "$path" edited
        grade_class class "${ALL_REPORTS[@]}"
        assert_equal "$status $(count_stored_results)" "2 1"
        assert_contains "$stderr" "$path has been changed"
        cmp "$path" edited
        mv original "$path"
    done
    rm out/grades.csv
    : >out/index.html
    grade_class class "${ALL_REPORTS[@]}"
    assert_equal "$status $(get_scores) $(get_warning_codes)" "1 ann:70 "
    assert_equal "$(list_reports | xargs)" "${paths[*]}"
}

@test "an edited report that is no longer written stays, with a warning" {
    use_fast_build
    create_class
    grade_class class --also junit --also gradescope
    echo '<!-- mine -->' >>out/junit.xml
    grade_class class
    assert_equal "$status $(get_warning_codes)" "0 stale-file"
    assert_contains "$(<out/junit.xml)" mine
    [[ ! -e out/gradescope ]]
}

@test "a commit that stopped between two files is finished by the next run" {
    use_fast_build
    create_class
    grade_class class "${ALL_REPORTS[@]}"
    cp -r out first
    write_file class/ann.py "$WRONG"
    grade_class class "${ALL_REPORTS[@]}"
    # During a commit the manifest has the digests of both runs.
    tail -n +2 first/.tilejudge-files >>out/.tilejudge-files
    cp -r first/{grades.csv,students} out
    grade_class class
    assert_equal "$status $(get_scores) $(get_warning_codes)" "1 ann:70 "
    assert_equal "$(cd out && echo *)" "grades.csv index.html results.json results.sqlite students"
}

# bats test_tags=slow
@test "a release's reports have no checksums, so a rerun keeps them in a backup directory" {
    for release in 0.1.0 0.2.0; do
        mkdir "$BATS_TEST_TMPDIR/$release"
        cd "$BATS_TEST_TMPDIR/$release"
        tar -xzf "$ROOT/tests/release/$release/stored.tar.gz"
        echo '"Eve","9",AC,100' >>out/grades.csv
        cp -r out expected
        rm -rf expected/{.lock,.tilejudge-files,results.sqlite,gradebook.csv,sources}
        write_file late/zoe.py "$WRONG"
        run -1 tilejudge grade problem --class late --out out
        assert_contains "$output" "kept in out/backup-1"
        diff -r expected out/backup-1
        run -1 tilejudge grade problem --class late --out out
        assert_not_contains "$output" backup
        assert_equal "$(cd out && echo * students/*.html | sed 's/-[0-9a-f]*.html//; s/ gradescope//')" \
            "backup-1 grades.csv index.html results.json results.sqlite students students/zoe"
    done
}

# write_report KIND PATH
write_report() {
    case $1 in
    run) "$FAST" run --report "$2" -- echo ran ;;
    trace | compare) "$FAST" lab "$1" --size 2x2 --depth 2 --html "$2" ;;
    *) "$FAST" grade easy right.py "--$1" "$2" ;;
    esac </dev/null
}

@test "a single report replaces only an empty file or an unedited report" {
    write_file right.py "$RIGHT"
    for report in html:index.html junit:pom.xml gradescope:package.json run:report.json \
        trace:trace.html compare:compare.html; do
        kind=${report%:*} path=${report%:*}/${report#*:}
        write_file "$path" '{"name": "mine"}'
        run -2 --separate-stderr write_report "$kind" "$path"
        assert_contains "$stderr" "$path was not written by tilejudge"
        assert_equal "$output$(<"$path")" '{"name": "mine"}'

        : >"$path"
        write_report "$kind" "$path"
        write_report "$kind" "$path"
        assert_equal "$(find "$kind" -mindepth 1)" "$path"

        cp "$path" original
        # shellcheck disable=SC2016 # $ is sed's last line
        for edit in '$a mine' '$s/.$/?/'; do
            sed "$edit" original | tee edited >"$path"
            run -2 --separate-stderr write_report "$kind" "$path"
            assert_contains "$stderr" "$path has been changed"
            assert_equal "$output" ""
            cmp "$path" edited
        done
    done
}

@test "a single report goes to a stream, or through a symbolic link, and is well-formed" {
    write_file right.py "$RIGHT"
    write_report gradescope /dev/fd/5 5>&1 >/dev/null | jq -e '.score == 100'
    write_report run /dev/stdout >log
    assert_equal "$(head -n 1 log) $(tail -n 1 log | jq -r .verdict)" "ran OK"
    touch target.xml
    ln -s target.xml link.xml
    write_report junit link.xml
    write_report junit link.xml
    [[ -L link.xml ]]
    xmllint --noout target.xml
}

@test "a release's single report is kept as a backup, once" {
    write_file right.py "$RIGHT"
    mkdir expected
    tar -xzf "$ROOT/tests/release/0.1.0/stored.tar.gz" -C expected
    for report in html:page.html junit:junit.xml gradescope:gradescope.json run:report.json; do
        path=${report#*:}
        cp "expected/$path" .
        echo mine >"$path.backup-1"
        run -0 write_report "${report%:*}" "$path"
        assert_contains "$output" "$path.backup-2"
        write_report "${report%:*}" "$path"
        cmp "expected/$path" "$path.backup-2"
        assert_equal "$(echo "$path"*) $(<"$path.backup-1")" "$path $path.backup-1 $path.backup-2 mine"
    done
}

@test "build and a class run keep each other's files in a shared directory" {
    create_class
    grade_class class "${ALL_REPORTS[@]}"
    reports=$(list_reports)
    tilejudge build easy --out tests
    tilejudge build easy --out out
    expected=$({ echo "$reports" && find tests -type f ! -name '.*' | sed 's/^tests/out/'; } | LC_ALL=C sort)
    assert_contains "$expected" 001.ans
    assert_equal "$(list_reports)" "$expected"
    grade_class class "${ALL_REPORTS[@]}"
    assert_equal "$status $(list_reports)" "0 $expected"
}

@test "a class inside the output's sources directory is refused, and stays" {
    write_file out/sources/ann/main.py "$RIGHT"
    ln -s out/sources link
    for path in out/sources link; do
        grade_class "$path" --also sources
        assert_equal "$status $(list_reports)" "2 out/sources/ann/main.py"
        assert_contains "$stderr" "--class cannot be in it"
    done
}

@test "--update is refused if the stored results were deleted" {
    create_class
    grade_class class
    cp out/grades.csv expected
    rm out/results.* class/ann.py
    write_file class/bob.py "$RIGHT"
    grade_class class --update
    assert_equal "$status" 2
    assert_contains "$stderr" "--update cannot keep the grades of out/grades.csv"
    cmp expected out/grades.csv
}

@test "a report is lost neither to another report nor to redirected standard output" {
    create_class
    run -2 tilejudge grade easy class/ann.py --html same --junit same
    assert_contains "$output" "need different paths"
    tilejudge grade easy class/ann.py --junit /dev/stdout >both
    sed -n '/^<?xml/,$p' both | xmllint --noout -
}
