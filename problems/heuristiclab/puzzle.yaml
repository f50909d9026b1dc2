# A heuristic for the 8-puzzle, tested on every solvable board. It goes with searchlab.
# In tilejudge's manual, guide/lab.md explains the lab and groups.md the keys of a group.
format: 1
generator: 1
title: Heuristic lab

board:
  rows: 3
  columns: 3
  blank: x
  goal: ordered

answer:
  estimate: true  # the program reads boards, one a line, and prints an estimate for each

program:
  main: ["*heuristic*", "*"]  # a hand-in may hold the search too

limits:
  time: 5s
  memory: 256MiB

# Up to 9 cells every board is tested, so the seed matters only on larger boards.
seed: 1971

groups:
  - name: zero-at-goal
    points: 10
    property: zero-at-goal
  # Never more than the true distance.
  - name: admissible
    points: 25
    property: admissible
  # Never falls by more than 1 in a move.
  - name: consistent
    points: 25
    property: consistent
  # Admissible, and nowhere lower than the baseline.
  - name: dominates
    points: 40
    property: dominates
    baseline: manhattan  # or misplaced, or conflicts
