#!/usr/bin/env bats
load ../support/common

# A small problem with each kind of group, in ./small.
write_small_problem() {
    mkdir -p small/submissions/{accepted,wrong_answer}
    cat >small/puzzle.yaml <<'END'
format: 1
title: Small
board: {rows: 2, columns: 3}
limits: {time: 1500ms, memory: 100MiB}
seed: export tests
groups:
  - {name: sample, boards: [1 2 3 4 x 5, 1 2 3 x 4 5]}
  - {name: some, points: 70, tests: 3, depth: 5-9}
  - {name: none, points: 30, scoring: all, tests: 2, solvable: false}
END
    printf '# Small\n\nSlide.\n\n## Input\n\nA board.\n\n## Output\n\nA path.\n' >small/statement.md
    echo 'int main(void) { return 0 < 1 && 0; }' >small/submissions/accepted/a.c
    echo 'int main(void) {}' >small/submissions/wrong_answer/b.c
    echo 'print()' >small/submissions/accepted/c.py
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    write_small_problem
}

list_files() {
    (cd "$1" && find . -type f -printf '%P\n' | LC_ALL=C sort | paste -sd' ')
}

# assert_same_tests FILE...: these, in order, are the inputs and answers that `build` writes.
assert_same_tests() {
    "$FAST" build small --out built
    for input in built/{sample,some,none}/*.in; do
        cmp "$input" "$1"
        cmp "${input%in}ans" "$2"
        shift 2
    done
    assert_equal $# 0
}

# assert_program FILE TARGET CONVENTION: the file is that one-file program, less its checksum.
assert_program() {
    "$FAST" export small --to "$2" --as "$3" | head -n -1 | cmp - "$1"
}

# assert_refused OUT MESSAGE OPTION...: the export fails with MESSAGE, and changes no file.
assert_refused() {
    local before
    before=$(tar -c --sort=name ./* | cksum)
    run -2 "$QUICK" export small --out "$1" "${@:3}"
    assert_contains "$output" "$2"
    assert_equal "$(tar -c --sort=name ./* | cksum)" "$before"
}

query_xml() {
    xmllint --xpath "string($1)" small.xml
}

@test "icpc has the tests, the programs and the limits" {
    echo '# 小' >small/statement.zh.md
    run -0 tilejudge export small --to icpc --out p --license 'cc by' --owner 'Our club'
    assert_contains "$output" "--scoring keeps the points"
    assert_contains "$output" "raise --time and --memory: accepted/c.py"
    assert_same_tests p/data/sample/00{1,2}.{in,ans} p/data/secret/02-some/00{1,2,3}.{in,ans} \
        p/data/secret/03-none/00{1,2}.{in,ans}
    assert_program p/output_validator/checker.c checker icpc
    assert_program p/input_validators/validator/validator.c validator icpc
    assert_equal "$(list_files p/submissions)" "accepted/a.c wrong_answer/b.c"
    assert_contains "$(<p/statement/problem.en.tex)" $'\\problemname{}\n\nSlide.'
    assert_contains "$output" "for DOMjudge, use --to icpc-legacy"
    assert_equal "$(grep -rl case_sensitive p/data | sort | xargs)" \
        "$(echo p/data/{sample,secret,valid_output}/test_group.yaml)"
    for line in '  "zh": "小"' 'type: pass-fail' '  time_limit: 1.5' '  memory: 100' \
        'license: cc by' 'rights_owner: "Our club"'; do
        grep -qxF "$line" p/problem.yaml
    done
    run -1 grep -r max_score p/data

    tilejudge export small --to icpc --out p --scoring --time 5s --memory 1GiB
    assert_contains "$(<p/data/secret/02-some/test_group.yaml)" $'max_score: 70\nscore_aggregation: sum'
    assert_contains "$(<p/data/secret/03-none/test_group.yaml)" $'30\nscore_aggregation: pass-fail'
    assert_contains "$(<p/problem.yaml)" $'time_limit: 5\n  memory: 1024'
    cmp small/submissions/accepted/c.py p/submissions/accepted/c.py
}

@test "icpc-legacy has its own names, a LaTeX statement and a time limit for DOMjudge" {
    run -0 tilejudge export small --to icpc-legacy --out My-Problem --scoring
    assert_contains "$output" "allow only a-z and 0-9"
    mv My-Problem p
    assert_equal "$(<p/.timelimit)" 1.5
    grep -qx 'validation: custom' p/problem.yaml
    assert_contains "$(<p/problem_statement/problem.en.tex)" $'\\section*{Input}\n\nA board.'
    assert_contains "$(<p/data/secret/02-some/testdata.yaml)" $'range: 0 70\naccept_score: 23.33333'
    assert_contains "$(<p/data/secret/03-none/testdata.yaml)" $'min first_error\nrange: 0 30\naccept_score: 30.0'
    assert_program p/output_validators/checker/checker.c checker icpc
}

@test "hydro lists every test in a subtask, and shows the samples" {
    sed -i 's/100MiB}/100MiB, languages: {python: {time: 3s}}}/' small/puzzle.yaml
    run -0 tilejudge export small --to hydro --out p
    assert_contains "$output" "its 3 tests earn 23 or 24"
    mapfile -t listed < <(grep -oP '(input|output): "\K[^"]+' p/testdata/config.yaml)
    assert_same_tests "${listed[@]/#/p/testdata/}"
    assert_program p/testdata/checker.c checker testlib
    assert_equal "$(grep -E '^(time|memory):|^    (type|score)|py3' p/testdata/config.yaml | xargs)" \
        "time: 1500ms memory: 100m py.py3: 2.000000 type: sum score: 0 type: sum score: 70 type: min score: 30"
    assert_contains "$(<p/problem.md)" $'```input2\n1 2 3 x 4 5\n```\n\n```output2\nrr\n```'
    assert_equal "$(list_files p/std)" "solution1.c solution2.py"
}

@test "hydro's archive holds one directory, and rates name each of Hydro's ids for a language" {
    sed -i 's/100MiB}/100MiB, languages: {cpp17: {time: 3s}, python: {memory: 200MiB}}}/' small/puzzle.yaml
    tilejudge export small --to hydro --out p.zip
    tilejudge export small --to hydro --out p.zip
    assert_equal "$(unzip -Z1 p.zip | cut -d/ -f1 | uniq)" problem
    assert_equal "$(unzip -p p.zip problem/testdata/config.yaml | grep -E '_rate|2\.0+$' | cut -d: -f1 | xargs)" \
        "time_limit_rate cc.cc17 cc.cc17o2 memory_limit_rate py.py3 py"
}

# bats test_tags=slow
@test "hydro's caps are applied to each language's own limits" {
    # Seven tests of 4 s stay within 60 s even when Hydro doubles them for Java.
    run -0 "$FAST" export small --to hydro --out p --time 4s
    assert_not_contains "$output" "stock Hydro"
    run -0 "$FAST" export small --to hydro --out p --time 5s
    assert_contains "$output" "for java, whose time Hydro doubles, the tests' time limits come to 70 s"
    sed -i 's/100MiB}/100MiB, languages: {java: {time: 8s, memory: 1GiB}, python: {time: 9s}}}/' small/puzzle.yaml
    run -0 "$FAST" export small --to hydro --out p --time 5s
    assert_not_contains "$output" "Hydro doubles"
    assert_contains "$output" "for python the tests' time limits come to 63 s"
    assert_contains "$output" "for java the memory limit is 1 GiB"

    sed -i 's/tests: 3,/tests: 45,/' small/puzzle.yaml
    run -0 tilejudge export small --to hydro --out p
    assert_contains "$output" "has 101 files, and a stock Hydro allows 100"
}

@test "DOMjudge gets a statement, an entry for a submission's directory, and a warning about Java" {
    mkdir small/submissions/accepted/two
    echo 'int main(void) {}' >small/submissions/accepted/two/main.c
    echo 'int other;' >small/submissions/accepted/two/other.c
    run -0 tilejudge export small --to icpc-legacy --out p.zip --memory 128MiB
    assert_contains "$output" "turns Java off for the whole site; if Java is allowed, give --memory 256MiB"
    assert_equal "$(unzip -Z1 p.zip | grep two | xargs)" "$(echo submissions/accepted/two/{,main.c,other.c})"
    page=$(unzip -p p.zip problem_statement/problem.html)
    assert_contains "$page" $'<h1>Small</h1>\n<p>Slide.</p>'
    assert_contains "$page" $'<h3>Sample output 2</h3>\n<pre>\nrr\n</pre>'
    run -0 tilejudge export small --to icpc-legacy --out p.zip --memory 256MiB
    assert_not_contains "$output" Java
}

@test "luogu is flat, and its whole points come to 100" {
    sed -i 's/points: 70/points: 7/; s/points: 30/points: 2/' small/puzzle.yaml
    run -0 tilejudge export small --to luogu --out p
    assert_contains "$output" '"Special Judge"'
    assert_contains "$output" "the points come to 9"
    assert_contains "$output" "give each of its tests 22 points"
    assert_equal "$(list_files p)" "checker.cpp config.yml $(echo test00{1..7}.{in,out})"
    assert_same_tests p/test00{1..7}.{in,out}
    assert_program p/checker.cpp checker testlib
    assert_equal "$(grep -oP 'score: \K.*' p/config.yml | xargs)" "0 0 26 26 26 11 11"
    assert_contains "$(<p/config.yml)" $'test003.in:\n  timeLimit: 1500\n  memoryLimit: 102400'
}

@test "fps gives an XML parser back the tests, the solution and the checker" {
    tilejudge export small --to fps --out small.xml
    for k in {1..7}; do
        query_xml "//test_input[$k]" | head -n -1 >"$k.in"
        query_xml "//test_output[$k]" | head -n -1 >"$k.out"
    done
    assert_same_tests {1..7}.{in,out}
    query_xml //spj | head -n -1 >spj.c
    assert_program spj.c checker hustoj
    assert_equal "$(query_xml '//solution[@language="C"]')" "$(<small/submissions/accepted/a.c)"
    assert_equal "$(query_xml //description)|$(query_xml //input)|$(query_xml //output)" \
        "<p>Slide.</p>|<p>A board.</p>|<p>A path.</p>"
    assert_equal "$(query_xml //time_limit) $(query_xml //time_limit/@unit) $(query_xml //sample_output)" "1500 ms r"
    assert_contains "$(query_xml //hint)" "<pre>rr"
    assert_equal "$(query_xml '//test_input[3]/@name') $(query_xml '//test_input[7]/@name')" \
        "002_some_001[233333] 003_none.002[150000]"

    printf '# 小\r\n\r\n## 输入格式\r\n\r\n一行\r\n' | iconv -f UTF-8 -t GB18030 >small/statement.zh.md
    tilejudge export small --to fps --statement zh --out small.xml --encoding gb18030
    assert_equal "$(query_xml //title) $(query_xml //input)" "小 <p>一行</p>"
}

# bats test_tags=slow
@test "an archive has the directory's files, and the same bytes whatever the time zone, umask and path" {
    targets=(icpc icpc-legacy hydro luogu fps)
    for target in "${targets[@]}"; do
        tilejudge export small --to "$target" --out "first/$target.zip"
    done
    cp -r small first/small
    touch -d 2001-01-01 first/small/*
    for target in "${targets[@]}"; do
        (umask 077 && TZ=Asia/Shanghai "$FAST" export first/small -j1 --to "$target" --out again.zip)
        cmp "first/$target.zip" again.zip
        unzip -q again.zip -d unzipped
        if [[ $target == fps ]]; then
            "$FAST" export small --to fps | cmp - unzipped/problem.xml
        else
            "$FAST" export small --to "$target" --out "$target"
            [[ $target != hydro ]] || mv unzipped/problem/* unzipped
            [[ $target != hydro ]] || rmdir unzipped/problem
            diff -r -I 'tilejudge export, format' "$target" unzipped
        fi
        assert_equal "$(unzip -ZT again.zip | grep -oP ' \K\d{8}\.\d{6}' | sort -u)" 19800101.000000
        rm -r again.zip unzipped
    done
}

@test "an unchanged export is replaced completely" {
    mkdir empty
    ln -s empty link
    for out in link link/ p.zip new/ new/; do
        "$FAST" export small --to luogu --out "$out"
    done
    tilejudge export small --to fps --out small.xml
    sed -i '/name: none/d' small/puzzle.yaml
    tilejudge export small --to luogu --out link
    tilejudge export small --to luogu --out p.zip
    tilejudge export small --to fps --out small.xml
    [[ -L link && -f empty/test005.in && ! -e empty/test006.in ]]
    assert_not_contains "$(unzip -Z1 p.zip)" test006
    assert_equal "$(query_xml 'count(//test_input)')" 5
    assert_no_output find . -name '.tilejudge*'
}

# bats test_tags=slow
@test "a link to a file stays a link, and standard output stays open" {
    touch real.zip
    ln -s real.zip link.zip
    tilejudge export small --to luogu --out link.zip
    [[ -L link.zip ]]
    unzip -tq real.zip
    { tilejudge export small --to fps --out /dev/stdout && echo more; } >>both
    assert_equal "$(head -c 5 both) $(tail -n 1 both)" "<?xml more"
}

@test "nothing is replaced that a person made or changed" {
    echo mine >mine.c
    zip -q mine.zip mine.c
    assert_refused mine.c "was not written by tilejudge" --to checker --as cms
    assert_refused mine.zip "was not written by tilejudge" --to hydro
    assert_refused small "was not written by tilejudge" --to hydro
    assert_refused small "is a directory" --to fps
    assert_refused mine.c "is a file" --to hydro
    assert_refused . "the current directory" --to hydro

    for change in 'echo >>p/problem.md' 'touch p/std/notes' 'mkdir p/more' 'rm p/problem.md' \
        'ln -s problem.md p/link' 'sed -i s/Small/Large/ p/problem.yaml'; do
        rm -rf p
        "$FAST" export small --to hydro --out p
        eval "$change"
        assert_refused p "has been changed" --to hydro
    done
    "$FAST" export small --to hydro --out p.zip
    zip -q p.zip mine.c
    assert_refused p.zip "has been changed" --to hydro
    "$FAST" export small --to checker --as cms | sed 1s/A/My/ >edited.c
    assert_refused edited.c "has been changed" --to checker --as cms
}

@test "a write that fails leaves the previous export, and nothing else" {
    mkdir out
    for path in p p.zip; do
        "$FAST" export small --to hydro --out "out/$path"
    done
    cp -r out before
    for path in p p.zip new new.zip; do
        run -3 bash -c 'trap "" XFSZ; ulimit -f 20; exec "$@"' - \
            "$FAST" export small --to hydro --time 2s --out "out/$path"
        assert_contains "$output" "File too large"
    done
    diff -r before out
}

@test "the setter's text stays text in YAML, XML, LaTeX and Markdown" {
    cat >>small/statement.md <<'END'

<script>x</script> \input{a} 5% #1 &amp; &copy; $n \le 9$ $\input{b}$ $^^5cinput$ `\c`

```
\end{verbatim}\input{d}
```
END
    sed -i '/^title/d' small/puzzle.yaml
    cat >>small/puzzle.yaml <<'END'
title: "a\": [b]\nc: \\input{e} </title> ]]> & \x85\u2028 步"
answer: {solvable: "```\n<{path}> &"}
END
    for target in hydro icpc-legacy; do
        tilejudge export small --to "$target" --out "$target"
    done
    tilejudge export small --to fps --out small.xml
    assert_contains "$(query_xml //title)" '\input{e} </title> ]]> &'
    assert_contains "$(query_xml //output)" '&lt;script&gt;'
    assert_equal "$(query_xml //sample_output)" $'```\n<r> &'
    assert_contains "$(<hydro/problem.md)" $'````output1\n```\n<r> &\n````'

    latex=$(grep -v '^%' icpc-legacy/problem_statement/problem.en.tex)
    assert_not_contains "$latex" '\input'
    assert_not_contains "$latex" '^^'
    assert_not_contains "$latex" '\end{verbatim}'
    # shellcheck disable=SC2016 # the dollars are LaTeX's
    assert_contains "$latex" '\textbackslash{}input\{a\} 5\% \#1 \& © {$n \le 9$}'

    # libyaml reads the exported title back as the same text.
    sed -i '/^title/d' small/puzzle.yaml
    grep -a '^title' hydro/problem.yaml >>small/puzzle.yaml
    "$FAST" export small --to fps | cmp - small.xml
}

@test "what a target cannot express, and what a host would refuse, is a warning" {
    rm -r small/statement.md small/submissions/accepted
    sed -i 's/tests: 3,/tests: 101, hidden: true, partial_credit: 0.5,/; s/100MiB/614401KiB/' \
        small/puzzle.yaml
    echo 'compile: {lenient: true}' >>small/puzzle.yaml
    run -0 tilejudge export small --to hydro --out hydro
    for warning in testcases_max total_time_limit memoryMax "hidden is lost" compile.lenient \
        "partial_credit is lost" "has no statement.md" "rounded up to 601 MiB"; do
        assert_contains "$output" "$warning"
    done
    echo '![a board](board.png) <!-- BFS will do -->' >small/statement.md
    mv small/submissions/wrong_answer/{b,'b c'}.c
    run -0 tilejudge export small --to icpc --out icpc
    for warning in "an image is left out" "tests are the same" "requires a program" "b c.c is left out"; do
        assert_contains "$output" "$warning"
    done
    assert_contains "$output" "contestants can read its <!-- comments -->"
    assert_not_contains "$output" "hidden is lost"
}

@test "a usage error says what to change, and writes nothing" {
    while IFS='|' read -r call expected; do
        read -ra words <<<"$call"
        run -2 "$QUICK" export small "${words[@]}"
        assert_contains "$output" "$expected"
    done <<'END'
--out p|name a target
--to hydra --out p|did you mean 'hydro'
--to icpc|needs --out
--to checker|needs --as
--to validator --as cms --out p|use icpc or testlib
--to hydro --as icpc --out p|--as goes with
--to hydro --scoring --out p|go with icpc
--to icpc --owner= --out p|--owner needs a name
--to fps --statement fr --out p|no statement in the language 'fr'
END
    [[ ! -e p ]]
}
