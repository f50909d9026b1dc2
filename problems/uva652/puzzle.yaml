# The 8-puzzle, with a count of cases and blank lines between them: print any path for each.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, counted cases

board:
  rows: 3
  columns: 3
  blank: x
  goal: ordered  # or blank-first, snail, per-case, or the tiles themselves

input:
  layout: line  # or grid, or packed as in 283104765
  cases: counted  # the first line says how many
  max_cases: 100
  blank_line_before: true  # each board

answer:
  solvable: "{path}"
  unsolvable: unsolvable
  accept: any  # a path of any length; or shortest, or first-shortest
  letters: udlr  # the blank moves up, down, left, right
  blank_line_between: true

limits:
  time: 3s
  memory: 128MiB

compile:
  lenient: true  # accept the old C and C++ that was written for this problem

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 652

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [2 3 4 1 5 x 7 6 8]
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 30
    cases: 20
    traps: classic-1
  # From the shallowest board to the deepest.
  - name: edges
    points: 10
    cases: 8
    depth: 0-31
  # The blank starts in each of the nine cells.
  - name: blank
    points: 10
    cases: 9
    blank: every-cell
  # Half are unsolvable.
  - name: mixed
    points: 50
    tests: 2
    cases: 50
    solvable: mixed
