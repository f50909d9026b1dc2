# The 8-puzzle of Wisconsin's CS540: a function, solve, that prints each board of a shortest path.
# In tilejudge's manual, programs.md explains `program` and groups.md the keys of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, board by board

board:
  rows: 3
  columns: 3
  blank: "0"
  goal: ordered

# The driver reads this input, and rewrites what the student prints as this answer.
input:
  cases: until-eof

answer:
  solvable: "moves: {count}\n{path}"
  unsolvable: null  # every input is solvable
  path: boards

program:
  main: [funny_puzzle.py, "*"]  # the first pattern that matches counts
  driver: {python: driver.py}

limits:
  time: 10s  # Python gets three times as much
  memory: 512MiB

# The same seed always gives the same tests, so keep it secret in a course.
seed: 540

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [1 2 3 4 5 6 7 0 8]
  # Even a search that keeps its visited boards in a list is fast enough for these.
  - name: shallow
    points: 30
    tests: 2
    cases: 6
    depth: 2-14
  # The blank starts in each of the nine cells.
  - name: blank
    points: 30
    cases: 9
    depth: 15-24
    blank: every-cell
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 40
    tests: 2
    cases: 10
    traps: classic-2
