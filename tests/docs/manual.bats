#!/usr/bin/env bats
# The manual against the program: its options, keys, links and examples.

load ../support/common

COMMAND_PAGES=$ROOT/docs/reference/commands

# Saves each block of YAML that starts with "# NAME/puzzle.yaml" under that name.
save_problems() {
    awk '/^```/ { file = "" }
         /^# [a-z]+\/puzzle.yaml$/ { file = $2; system("mkdir " substr($2, 1, index($2, "/"))) }
         file { print > file }' "$1"
}

# Runs each "$ command" of the console blocks, and compares the whole with the page.
replay_console() {
    awk '/^```/ { inside = $0 == "```console"; next } inside' "$1" >shown
    grep '^\$ ' shown | while IFS= read -r line; do
        echo "$line"
        PATH=${FAST%/*}:$PATH bash -c "${line#$ }" 2>&1 </dev/null || true
    done >replayed
    diff -u --label "$1" shown replayed
}

# The names that GitHub gives a page's headings, with a space on each side.
list_anchors() {
    sed -nE '/^#+ / { s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/ \L& /p }' "$1"
}

# The first column of the tables on standard input that have this first heading.
print_first_column() {
    awk -F '|' -v heading=" $1 " '!/^\|/ { inside = 0 } inside { print $2 } $2 == heading { inside = 1 }'
}

list_help_options() {
    "$FAST" "$@" --help | grep -oE '^ {2,6}-[^ ]*( -[^ ]*)*' | grep -oE -e '--[a-z-]+' |
        grep -vxE -e '--(help|usage|version)' | sort -u
}

# The options in a command's own tables and in the shared sections that it links to.
# An option that stands in two of them is printed twice.
list_manual_options() {
    {
        cat "$1"
        grep -oP 'tilejudge\.md#\K[a-z-]+' "$1" | sort -u | while read -r anchor; do
            awk -v heading="## ${anchor//-/ }" '/^#/ { inside = tolower($0) == heading } inside' \
                "$COMMAND_PAGES/tilejudge.md"
        done
    } | print_first_column option | grep -oE -e '--[a-z][a-z-]*' | sort
}

@test "each command has a page with its options, each once, and no others" {
    mapfile -t commands < <("$FAST" --help | awk '/^  [a-z]+  / && $1 != "lab" { print $1 }')
    ((${#commands[@]} >= 13))
    for command in "${commands[@]}" "lab "{compare,trace,audit}; do
        read -ra words <<<"$command"
        page=${command/ /-}.md
        assert_contains "$(<"$COMMAND_PAGES/tilejudge.md")" "($page)"
        diff -u --label "$page" --label --help <(list_manual_options "$COMMAND_PAGES/$page") \
            <(list_help_options "${words[@]}")
    done
}

@test "the reference has every key of puzzle.yaml" {
    documented=$(cat "$ROOT"/docs/reference/*.md | print_first_column key)
    for section in 'zzzzzz: 1' {board,input,answer,program,limits,compile}': {zzzzzz: 1}' 'groups: [{zzzzzz: 1}]'; do
        printf 'format: 1\n%s\n' "$section" >puzzle.yaml
        run -2 "$FAST" build .
        assert_contains "$output" "; use "
        keys=${output##*; use }
        for key in ${keys//,/}; do
            [[ $key == or ]] || grep -q "[\`.]$key\`" <<<"$documented" || assert_equal "$key" 'a documented key'
        done
    done
}

@test "every console block shows what its commands print" {
    mapfile -t pages < <(grep -rlx '```console' "$ROOT/docs")
    ((${#pages[@]} >= 8))
    for page in "${pages[@]}"; do
        cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")"
        cp "$ROOT"/lab/starter/*.c .
        save_problems "$page"
        replay_console "$page"
    done
}

@test "each problem in puzzle-yaml.md builds tests that are legal and pass the checker" {
    save_problems "$ROOT/docs/reference/puzzle-yaml.md"
    problems=(*/)
    ((${#problems[@]} >= 3))
    for problem in "${problems[@]}"; do
        "$FAST" build "$problem"
        for input in "$problem"data/*/001.in; do
            "$FAST" validate -p "$problem" "$input"
            "$FAST" check -p "$problem" "$input" "${input%in}ans"
        done
    done
}

@test "every link in the READMEs, the changelog and the manual leads to a file and a heading" {
    cd "$ROOT"
    shopt -s globstar
    links=0
    for page in README.md README.zh.md CHANGELOG.md docs/**/*.md; do
        while IFS='#' read -r file heading; do
            target=$page
            [[ -z $file ]] || target=${page%"${page##*/}"}$file
            [[ -e $target ]] || assert_equal "$page: $file" 'a file'
            [[ -z $heading ]] || assert_contains "$target:$(list_anchors "$target")" " $heading "
            links=$((links + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
    done
    ((links > 100))
}

@test "every page of the manual that the sources name exists" {
    cd "$ROOT"
    mapfile -t pages < <(grep -rIohE --exclude-dir=build --exclude-dir=.git \
        '\bdocs/[a-z/-]+\.md' . | sort -u)
    ((${#pages[@]} > 10))
    ls "${pages[@]}"
}
