# The 8-puzzle with a goal in each case: print the alphabetically first shortest path.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, any goal

board:
  rows: 3
  columns: 3
  blank: X
  goal: per-case  # each start is followed by its goal

input:
  layout: packed  # as in 12X453786; or line, or grid
  cases: counted  # the first line says how many
  max_cases: 200

answer:
  solvable: "Case {case}: {count}\n{path}"
  unsolvable: null  # every input is solvable
  accept: first-shortest  # in alphabetical order, so there is one right answer
  letters: udlr  # the blank moves up, down, left, right

limits:
  time: 2s
  memory: 64MiB

compile:
  lenient: true  # accept the old C and C++ that was written for this problem

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 3567

groups:
  # The group of this name is shown in the statement.
  - name: sample
    cases: 2
    boards:
      - {start: 12X453786, goal: 12345678X}
      - {start: 564178X23, goal: 7568X4123}
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 30
    cases: 22
    traps: classic-1
  # From a start that equals its goal to boards 30 moves away.
  - name: depths
    points: 20
    cases: 31
    depth: 0-30
  # The blank starts in each of the nine cells.
  - name: blank
    points: 10
    cases: 9
    blank: every-cell
  # As many cases as a file may hold.
  - name: random
    points: 40
    tests: 2
    cases: 200
