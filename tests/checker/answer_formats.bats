#!/usr/bin/env bats
# Paths as words, tiles and boards, labelled lines and a group's own rules, through the commands.
# shellcheck disable=SC2154 # `run --separate-stderr` sets $stderr
load ../support/common

LABELLED='answer:
  solvable: "path: [{path}]\ncost: {count}\nexpanded: {expanded}"
  unsolvable: null
  other_text: ignore
  path: words
  words: [Up, Down, Left, Right]
  separator: ", "'

# write_problem LINE...: writes p/puzzle.yaml for a 2x3 board.
write_problem() {
    mkdir -p p
    printf '%s\n' 'format: 1' 'board: {rows: 2, columns: 3, blank: 0}' "$@" >p/puzzle.yaml
}

# write_search_program FILE bfs|dfs [EXTRA]: a typical solution, whose count is off by EXTRA.
write_search_program() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<END
from collections import deque
start = tuple(map(int, input().split()))
frontier, seen, expanded = deque([(start, [])]), {start}, ${3:-0}
while True:
    board, path = frontier.pop() if "$2" == "dfs" else frontier.popleft()
    if board == (1, 2, 3, 4, 5, 0):
        break
    expanded += 1
    blank = board.index(0)
    moves = [("Up", -3, blank > 2), ("Down", 3, blank < 3), ("Left", -1, blank % 3), ("Right", 1, blank % 3 < 2)]
    for word, step, legal in reversed(moves) if "$2" == "dfs" else moves:
        if legal:
            child = list(board)
            child[blank], child[blank + step] = child[blank + step], 0
            if tuple(child) not in seen:
                seen.add(tuple(child))
                frontier.append((tuple(child), path + [word]))
print("Searching...")
print("expanded:%d" % expanded)
print("max_cost: 99")
print("cost:", len(path))
print("path:", path)
END
}

# check_answer_format ANSWER_SECTION: `verify` finds no fault, and the exported checker works.
check_answer_format() {
    write_problem 'input: {cases: counted, layout: grid}' "answer: $1" 'groups:' \
        '  - {name: traps, cases: 12, traps: classic-1}' \
        '  - {name: dfs, cases: 6, solvable: mixed, search: dfs}' \
        '  - {name: bfs, cases: 3, search: bfs}' '  - {name: any, cases: 3, accept: any}'
    run --separate-stderr tilejudge verify p --json
    assert_equal "$(jq -c '[.faults[].code] - ["no-accepted"]' <<<"$output")" '[]'

    "$FAST" export p --to checker --as hustoj 2>/dev/null | gcc -std=c99 -x c - -o checker
    printf '3\n4 1 2\n5 0 3\n1 2 3\n4 5 0\n2 1 3\n4 5 0\n' >in
    "$FAST" solve -p p in >right
    "$FAST" solve -p p --group dfs in >long
    ./checker in right right
    run -1 ./checker in right long
}

@test "each group judges by its own search or accept" {
    write_problem "$LABELLED" 'groups:' '  - {name: bfs, points: 1, tests: 4, search: bfs}' \
        '  - {name: dfs, points: 2, tests: 4, depth: 10-21, search: dfs}' \
        '  - {name: shortest, points: 4, scoring: all, tests: 2, depth: 10-21}' \
        '  - {name: any, points: 8, tests: 2, accept: any}'
    write_search_program bfs.py bfs
    write_search_program dfs.py dfs
    write_search_program counts_goal.py bfs 1
    for case in 'bfs.py ["AC","WA","AC","AC"] not-search-path' 'dfs.py ["WA","AC","WA","AC"] not-shortest' \
        'counts_goal.py ["WA","WA","AC","AC"] wrong-expanded'; do
        read -r file verdicts reason <<<"$case"
        run -1 --separate-stderr "$FAST" grade p "$file" --json
        assert_equal "$(jq -c '[.submissions[0].groups[].verdict]' <<<"$output")" "$verdicts"
        assert_equal "$(jq -r '[.submissions[0].tests[].reason // empty][0]' <<<"$output")" "$reason"
    done
}

@test "check, solve and the exported checker take --group" {
    write_problem "$LABELLED" 'groups: [{name: deep, search: dfs}]'
    write_search_program dfs.py dfs
    echo 4 1 2 5 0 3 >in
    python3 dfs.py <in >out
    run -1 tilejudge check -p p in out
    run -0 tilejudge check -p p --group deep in out
    run -2 tilejudge check -p p --group deeep in out
    assert_contains "$output" "did you mean 'deep'?"
    run -2 tilejudge solve --group deep in
    run -2 tilejudge solve -p p --group deep --fast in
    tilejudge solve -p p --group deep in >answer
    tilejudge solve -p p in >shortest

    run -0 --separate-stderr tilejudge export p --to checker --as hustoj
    assert_contains "$stderr" "--group deep"
    tilejudge export p --to checker --as hustoj --group deep --out checker.c
    g++ -std=c++14 -Wall -Wextra -Wpedantic -Wshadow -Werror -x c++ checker.c -o checker
    ./checker in answer out
    run -1 ./checker in answer shortest
    run -2 tilejudge export p --to luogu --out package
    assert_contains "$output" "puzzle.yaml:10: group deep has its own"

    # 30 MB of other text, then the answer, within 16 MB of memory.
    { yes 'expanded nothing, cost: [unknown]' | head -c 30000000 && echo && cat out; } |
        (ulimit -v 16000 && ./checker in answer /dev/stdin)
}

@test "stress takes --group, and --add copies that group's keys" {
    write_problem "$LABELLED" 'groups:' '  - {name: near, search: bfs, depth: 5}'
    write_search_program counts_goal.py bfs 1
    run -1 --separate-stderr "$FAST" stress p counts_goal.py --group near --add --json
    assert_equal "$(jq -r '.reason + " " + .test' <<<"$output")" "wrong-expanded stress-1/001"
    assert_contains "$(<p/puzzle.yaml)" $'name: stress-1\n    search: bfs\n    boards: [1 2 3 4 5 0]'
    run -1 "$FAST" stress p counts_goal.py --group near --add
    assert_contains "$output" "Already in"
    run -2 "$FAST" stress p counts_goal.py --group far
    assert_contains "$output" "unknown group 'far'"
}

@test "verify and the exported checker work for labelled boards" {
    check_answer_format '{path: boards, other_text: ignore, solvable: "Case {case}: {count}\nvia {path}\nseen {expanded}", unsolvable: "Case {case}: no"}'
}

# bats test_tags=slow
@test "verify and the exported checker work for words and tiles" {
    check_answer_format '{path: words, words: [上, 下, 左, 右], separator: "、", solved: 已完成}'
    check_answer_format '{path: tiles, solvable: "{count}\n{path}", unsolvable: "-1"}'
}

@test "a depth-first path of tens of thousands of words is checked" {
    mkdir p
    printf '%s\n' 'format: 1' 'board: {blank: 0, goal: blank-first}' "$LABELLED" \
        'groups: [{name: dfs, search: dfs}]' >p/puzzle.yaml
    echo 6 1 8 4 0 2 7 3 5 >in
    "$FAST" solve -p p --group dfs in >answer
    (($(wc -w <answer) > 40000))
    run -0 "$FAST" check -p p --group dfs in answer answer
    sed 's/Left]/Left, Right, Left]/; s/Up]/Up, Down, Up]/; s/^cost: .*/cost: 46144/' answer >longer
    run -1 "$FAST" check -p p --group dfs in longer answer
    assert_contains "$output" "not-search-path"
}
