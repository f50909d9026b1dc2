#!/usr/bin/env bats
# --encoding, TILEJUDGE_ENCODING and the Chinese default. Python's codecs make the expected bytes.
# shellcheck disable=SC2154 # run sets $stderr

load ../support/common
load ../support/class

# encode_input CODEC: converts standard input from UTF-8.
encode_input() {
    python3 -c 'import sys
sys.stdout.buffer.write(sys.stdin.buffer.read().decode().encode(sys.argv[1]))' "$1"
}

# write_problem DIRECTORY SEED [LAST_LINE]
write_problem() {
    write_file "$1/puzzle.yaml" "format: 1
seed: $2
groups: [{name: g, points: 100, depth: 12, tests: 2}]
${3-}"
}

# print_inputs PROBLEM [OPTION...]
print_inputs() {
    local directory
    directory=$(mktemp -d -p .)/tests
    "$FAST" build --out "$directory" "$@" >/dev/null &&
        find "$directory" -name '*.in' -print0 | sort -z | xargs -0 cat | grep .
}

# assert_roster_round_trips CODEC:NAME...
assert_roster_round_trips() {
    for sample; do
        codec=${sample%:*} name=${sample#*:}
        rm -rf class out
        write_file "class/$name.py" "$RIGHT"
        printf 'name,id\n%s,1\n' "$name" | encode_input "$codec" >roster.csv
        grade_class class --roster roster.csv
        assert_equal "$status" 2
        assert_contains "$stderr" "roster.csv:2: byte 0x"
        assert_contains "$stderr" --encoding
        printf 'student,change,reason\n%s,-5,%s\n' "$name" "$name" | encode_input "$codec" >adjust.csv
        grade_class class --roster roster.csv --adjust adjust.csv --also gradebook --encoding "$codec"
        assert_equal "$(get_verdicts)" "$name:AC"
        printf 'name,id,"easy"\n%s,1,95\n' "$name" | encode_input "$codec" | cmp - out/gradebook.csv
    done
}

# assert_archive_names_decode CODEC:NAME...
assert_archive_names_decode() {
    for sample; do
        codec=${sample%:*} name=${sample#*:}
        for archive in class.zip class.tgz; do
            rm -rf out
            create_archive "$archive" "$(encode_input "$codec" <<<"$name").py" "$RIGHT"
            TILEJUDGE_ENCODING=$codec grade_class "$archive"
            assert_equal "$(get_verdicts)" "$name:AC"
            assert_not_contains "$(get_warning_codes)" name-encoding
        done
    done
}

@test "a roster needs its encoding declared, and the gradebook keeps it" {
    assert_roster_round_trips shift_jis:表太郎
}

@test "names in an archive are decoded from the declared encoding" {
    assert_archive_names_decode shift_jis:山田表 # the second byte of 表 is a backslash
}

# bats test_tags=slow
@test "rosters and archives work in Korean, Chinese, Cyrillic and Western encodings" {
    assert_roster_round_trips cp949:김민수 big5:許功蓋 cp1251:Иванов cp1252:Müller
    rm -r class out
    assert_archive_names_decode cp866:Иванов big5:成功 cp949:김민수
}

@test "names that a zip flags as UTF-8 stay so beside legacy names" {
    python3 -c 'import sys, zipfile
class Raw(zipfile.ZipInfo):
    def _encodeFilenameFlags(self): return self.filename.encode("cp866"), 0
with zipfile.ZipFile("class.zip", "w") as archive:
    archive.writestr("Zo\u00eb.py", sys.argv[1])
    archive.writestr(Raw(sys.argv[2]), sys.argv[1])' "$RIGHT" Иванов.py
    grade_class class.zip --encoding cp866
    assert_equal "$(get_verdicts)" "Zoë:AC Иванов:AC"
}

@test "undeclared names give a warning, stay distinct and match by id" {
    create_archive class.zip "20270001$(encode_input gbk <<<王錦).py" "$RIGHT" \
        "$(encode_input cp866 <<<Иванов).py" "$RIGHT" "$(encode_input cp866 <<<Петров).py" "$WRONG"
    printf 'name,id\n王錦,20270001\n' >roster.csv
    grade_class class.zip --roster roster.csv
    assert_contains "$(get_verdicts)" "王錦:AC"
    assert_equal "$(query_results '[.submissions[].verdict] | sort | join(" ")')" "AC AC WA"
    assert_contains "$(get_warning_codes)" name-encoding
    assert_contains "$stderr" --encoding
}

@test "an invalid byte in a UTF-8 puzzle.yaml is an error with its line, whatever is declared" {
    # With either seed, the first comment makes the file valid GB18030.
    for seed in 八数 café 八数码; do
        for comment in $'# R\xe4tsel' $'# caf\xe9'; do
            write_problem invalid "$seed" "$comment"
            for option in --locale=en --locale=zh --encoding=latin1 --encoding=utf-8; do
                run --separate-stderr "$FAST" build invalid --out tests "$option"
                assert_equal "$status" 2
                assert_contains "$stderr" "puzzle.yaml:4"
            done
        done
    done
}

@test "a legacy puzzle.yaml gives the tests of its UTF-8 form, also from the cache" {
    write_problem russian семя
    write_problem western "$(python3 -c 'print("семя".encode("cp1251").decode("cp1252"))')"
    mkdir legacy
    encode_input cp1251 <russian/puzzle.yaml >legacy/puzzle.yaml
    russian=$(print_inputs russian)
    western=$(print_inputs western)
    [[ $russian != "$western" ]]
    assert_equal "$(print_inputs legacy --encoding cp1251)" "$russian"
    assert_equal "$(print_inputs legacy --encoding cp1252)" "$western"
}

@test "the option overrides the variable, which overrides the Chinese default" {
    printf '1，2，3，4，5，6，7，0，8\n' >utf8
    encode_input gb18030 <utf8 >chinese
    encode_input big5 <utf8 >traditional
    run -0 --separate-stderr tilejudge solve chinese --locale zh
    assert_equal "$output" r
    [[ $stderr == *chinese:1*gb18030*--encoding* ]]
    assert_equal "$(tilejudge solve chinese --locale zh --encoding gb18030 2>&1)" r
    assert_equal "$(TILEJUDGE_ENCODING=big5 tilejudge solve traditional --locale zh)" r
    assert_equal "$(TILEJUDGE_ENCODING=gbk tilejudge --encoding big5 solve traditional)" r
    assert_equal "$(tilejudge solve utf8 --encoding big5)" r
    run --separate-stderr tilejudge solve chinese
    assert_equal "$status" 2
    assert_contains "$stderr" "chinese:1: byte 0xa3"
}

@test "every command refuses an unknown encoding" {
    for command in grade solve serve worker token submit "lab compare"; do
        # shellcheck disable=SC2086 # "lab compare" is two words
        run --separate-stderr "$FAST" $command --encoding klingon
        assert_equal "$status" 2
        assert_contains "$stderr" "--encoding: unknown encoding 'klingon'"
    done
    TILEJUDGE_ENCODING=gbk//IGNORE run tilejudge problems
    assert_contains "$output" "TILEJUDGE_ENCODING: unknown encoding"
    run tilejudge problems --encoding utf-16
    assert_contains "$output" "not a superset of ASCII"
    run tilejudge problems --encoding
    assert_contains "$output" "--encoding needs a name"
}

@test "a source is never refused, and its stored result depends on the encoding" {
    mkdir class
    printf '%s if "ия" == "\\u0438\\u044f" else 0\n' "$RIGHT" | encode_input cp1251 >class/ann.py
    printf '%s # \xff\x81\n' "$RIGHT" >class/bob.py
    grade_class class
    assert_equal "$(get_verdicts)" "ann:WA bob:AC"
    grade_class class --encoding cp1251
    assert_equal "$(get_verdicts)" "ann:AC bob:AC"
}
