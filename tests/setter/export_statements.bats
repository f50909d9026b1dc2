#!/usr/bin/env bats
# Formulas, images and links in the statements of an export.
# shellcheck disable=SC2016 # the dollars are LaTeX's
load ../support/common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir p
    printf '%s\n' 'format: 1' 'board: {rows: 2, columns: 2}' \
        'groups: [{name: sample, boards: [1 2 x 3]}, {name: more, depth: 4}]' >p/puzzle.yaml
}

# Exports p to every target that has a statement. The warnings go to TARGET.log.
export_all() {
    for target in icpc icpc-legacy hydro fps; do
        tilejudge export p --to "$target" --out "${target/-/}" 2>"$target.log"
    done
}

query_fps() {
    xmllint --xpath "string($1)" fps
}

@test "formulas reach LaTeX, HTML and Markdown as they were written" {
    formulas=('$\mathtt{U}$' '$n*m$' '$a*b$' '$$\begin{pmatrix} 1 & 2 \\ 3 & 0 \end{pmatrix}$$')
    printf '%s, %s and %s.\n\n%s\n' "${formulas[@]}" >p/statement.md
    export_all
    for formula in "${formulas[@]}"; do
        assert_contains "$(<icpc/statement/problem.en.tex)" "$formula"
        assert_contains "$(<hydro/problem.md)" "$formula"
        assert_contains "$(query_fps //description)" "${formula//&/\&amp;}"
    done
    assert_not_contains "$(cat icpc.log hydro.log fps.log)" formula
    assert_contains "$(<icpc-legacy.log)" "DOMjudge shows the formulas of problem.html as TeX source"

    echo '$\color{red} x$' >p/statement.md
    export_all
    assert_contains "$(<icpc.log)" "becomes plain text in LaTeX, because it uses \\color"
}

@test "a link that runs a script is removed, and a web link is kept" {
    cat >p/statement.md <<'END'
[a](javascript:void(0)) [b][r] <JavaScript:x> ![c](vbscript:x) [d](data:text/html,x)
[e](https://example.org/?a=1&b=2) <a href="x">f</a>

[r]: javascript:y
END
    export_all
    run -1 grep -riE 'script:|data:text' icpc/statement icpclegacy/problem_statement hydro/problem.md fps
    assert_contains "$(<fps.log)" "the address 'javascript:void(0)' is removed"
    assert_contains "$(query_fps //description)" '<a href="https://example.org/?a=1&amp;b=2">e</a> &lt;a'
    assert_contains "$(<hydro/problem.md)" '\<a href="x">f\</a>'

    echo '[a](javascript&colon;x)' >p/statement.md
    run -2 tilejudge export p --to fps
    assert_contains "$output" 'statement.md: write the address of an image or a link without \ and &'
}

@test "an image is stored once, in the way that each host takes it" {
    mkdir p/figures
    printf '\x89PNG\r\n\x1a\n\0pixels' >'p/figures/a board.png'
    echo '![a *board*](figures/a%20board.png)' >p/statement.md
    echo '![图](<figures/a board.png>)' >p/statement.zh.md
    export_all
    for directory in icpc/statement icpclegacy/problem_statement hydro/additional_file; do
        assert_equal "$(echo "$directory"/*.png)" "$directory/image-1.png"
        cmp p/figures/*.png "$directory/image-1.png"
    done
    assert_contains "$(<icpc/statement/problem.zh.tex)" '\includegraphics[width=0.5\textwidth]{image-1.png}'
    assert_contains "$(<hydro/problem_en.md)" '![a *board*](file://image-1.png)'
    assert_contains "$(query_fps //description)" "<img src=\"$(query_fps //img/src)\""
    query_fps //img/base64 | base64 -d | cmp - p/figures/*.png
    assert_contains "$(<icpclegacy/problem_statement/problem.html)" \
        "src=\"data:image/png;base64,$(base64 p/figures/*.png)\""
}

# bats test_tags=slow
@test "an image outside the problem, of another format or on the web is warned of" {
    printf '\x89PNG\r\n\x1a\nprivate' >outside.png
    ln -s ../outside.png p/link.png
    echo '<svg/>' >p/a.svg
    echo '![a](../outside.png) ![b](link.png) ![c](a.svg) ![d](https://example.org/d.png)' >p/statement.md
    export_all
    for expected in 'outside.png lies outside' 'link.png lies outside' 'a.svg is not a PNG or JPEG' \
        "LaTeX cannot show the image 'https"; do
        assert_contains "$(<icpc.log)" "$expected"
    done
    assert_equal "$(ls icpc/statement)" problem.en.tex
    assert_contains "$(<icpc/statement/problem.en.tex)" '{a} {b} {c} {d}'
}

@test "a CodeRunner question has formulas as Moodle reads them, and says which statement it shows" {
    echo 'At most $n \le 5$, so $$a*b*c$$ costs \$1.' >p/statement.md
    echo '至多 $n$。' >p/statement.zh.md
    run -0 tilejudge export p --to coderunner --out q.xml
    assert_contains "$output" "a question holds one statement, here 'en'"
    assert_contains "$(xmllint --xpath 'string(//questiontext/text)' q.xml)" \
        'At most \(n \le 5\), so $$a*b*c$$ costs $1.'
    run -0 tilejudge export p --to coderunner --statement zh --out q.xml
    assert_not_contains "$output" "one statement"
}
