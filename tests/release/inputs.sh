#!/usr/bin/env bash
# Writes the input files for record.sh to the working directory: a problem, a class with its
# roster and adjustments, a course, a heuristic and a languages.yaml. Each archive has its own copy,
# so a change to this script affects only releases that are recorded afterwards.
set -euo pipefail

mkdir -p problem/submissions/accepted class canvas course config/tilejudge
cat >problem/puzzle.yaml <<'EOF'
format: 1
generator: 1
title: Five tiles
board: {rows: 2, columns: 3, blank: x, goal: ordered}
input: {layout: line, cases: one}
answer: {solvable: "{path}", unsolvable: unsolvable, accept: shortest, letters: udlr}
limits: {time: 2s, memory: 256MiB}
seed: recorded with the release
groups:
  - {name: sample, boards: [1 2 3 x 4 5]}
  - {name: random, points: 40, tests: 3, depth: 5-20}
  - {name: unsolvable, points: 20, scoring: all, tests: 1, solvable: false}
  - {name: traps, points: 40, tests: 4, traps: classic-2, hidden: true}
EOF
printf '# Five tiles\n\nPrint a shortest path.\n' >problem/statement.md

cat >class/ada.py <<'EOF'
paths = {"".join(input().split()): ""}
queue = list(paths)
for board in queue:
    blank = board.index("x")
    for letter, step in zip("udlr", (-3, 3, -1, 1)):
        to = blank + step
        if 0 <= to < 6 and (to // 3 == blank // 3 or abs(step) == 3):
            after = board.translate(str.maketrans("x" + board[to], board[to] + "x"))
            if after not in paths:
                paths[after] = paths[board] + letter
                queue.append(after)
print(paths.get("12345x", "unsolvable"))
EOF
cp class/ada.py problem/submissions/accepted/search.py
echo 'print("rr")' >class/bob.py
echo 'int main(void) { return }' >class/cyd.c

# The class as a Canvas download, whose file names mark late submissions.
cp class/ada.py canvas/ada_LATE_1_101_ada.py
cp class/bob.py canvas/bob_2_102_bob.py
cp class/cyd.c canvas/cyd_3_103_cyd.c
printf '%s\n' Student,ID,Section Ada,1,A Bob,2,A Cyd,3,B Dee,4,B 李雷,5,B >roster.csv
printf '%s\n' student,score,change,reason '2,,12.5,Partial credit' 'Dee,40,,Sent by email' \
    >adjustments.csv

printf 'import sys\nfor line in sys.stdin:\n    print(2)\n' >heuristic.py
cat >config/tilejudge/languages.yaml <<'EOF'
format: 1
languages:
  python: {time_factor: 5}
  pedantic: {like: c, title: Pedantic C, options: [-pedantic]}
EOF

# Every date is far in the past or in the future, so no assignment's state depends on the clock.
cp -r problem roster.csv course
cat >course/course.yaml <<'EOF'
format: 1
title: Search
roster: roster.csv
time_zone: UTC
staff: [teacher]
assignments:
  - name: lab
    problem: problem
    title: First lab
    opens: 2020-01-01
    due: 2020-01-15 23:59
    late: {until: 2999-01-01, penalty_per_day: 0.01%}
    attempts: 3
  - {name: exam, problem: problem, counts: last, own_boards: true}
  - {name: closed, problem: problem, due: 2020-01-15}
  - {name: upcoming, problem: problem, opens: 2999-01-01}
EOF
