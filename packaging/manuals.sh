#!/usr/bin/env bash
# manuals.sh list        prints the manual pages' paths, as in man1/tilejudge-grade.1
# manuals.sh write DIR   makes them beneath DIR from docs/reference/
# Run it from the top of the source tree.
set -euo pipefail

# Each line is a manual page, and then the Markdown that it is made from.
list_pages() {
    local source name
    for source in docs/reference/commands/*.md; do
        name=tilejudge-$(basename "$source" .md)
        echo "man1/${name/tilejudge-tilejudge/tilejudge}.1 $source"
    done
    echo man5/puzzle.yaml.5 docs/reference/{puzzle-yaml,groups,programs}.md
    echo man5/course.yaml.5 docs/reference/course-yaml.md
}

# format_for_terminal NAME FILE...: the first file's title and first sentence become the NAME section.
# A terminal is too narrow for the tables, so each row becomes an entry of a definition list.
format_for_terminal() {
    awk -v name="$1" '
        NR == 1 { print "# NAME"; next }
        NR == 3 { print name " - " tolower(substr($0, 1, 1)) substr($0, 2) "\n\n# DESCRIPTION"; next }
        /^```/ { code = !code }
        code { print; next }
        FNR == 1 { print "" }
        /^##? / { sub(/^#+/, "#"); print toupper($0); next }
        /^###/ { sub(/^#/, "") }
        !/^\|/ { row = 0; print; next }
        { gsub(/\\\|/, "\\&#124;") }
        ++row == 1 { split($0, headers, / ?\| ?/) }
        row == 1 && headers[2] ~ /`/ { print "Values of " headers[2] ":\n" }
        row > 2 {
            last = split($0, cells, / ?\| ?/) - 1
            text = cells[last]
            for (i = 3; i < last; i++)
                if (cells[i] != "") text = text " (" headers[i] ": " cells[i] ")"
            print cells[2] "\n: " text "\n"
        }' "${@:2}"
}

case $1 in
list) list_pages | cut -d ' ' -f 1 ;;
write)
    list_pages | while read -ra words; do
        page=${words[0]}
        name=$(basename "${page%.*}")
        mkdir -p "$2/${page%/*}"
        format_for_terminal "$name" "${words[@]:1}" | sed -E 's/\[([^]]+)\]\([^)]+\)/\1/g' |
            lowdown -s -Tman --out-no-smarty --parse-no-metadata -M "title=$name" \
                -M "section=${page##*.}" -M source=tilejudge >"$2/$page"
    done
    ;;
esac
