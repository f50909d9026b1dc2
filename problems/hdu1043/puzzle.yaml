# The 8-puzzle, many boards to a file: print any path for each.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, many boards

board:
  rows: 3
  columns: 3
  blank: x
  goal: ordered  # or blank-first, snail, per-case, or the tiles themselves

input:
  layout: line  # or grid, or packed as in 283104765
  cases: until-eof  # or one, counted, until-zeros
  max_cases: 5000

answer:
  solvable: "{path}"
  unsolvable: unsolvable
  accept: any  # a path of any length; or shortest, or first-shortest
  letters: udlr  # the blank moves up, down, left, right

limits:
  time: 5s
  memory: 32MiB
  languages:  # these replace the limits above
    java: {time: 10s, memory: 64MiB}

compile:
  lenient: true  # accept the old C and C++ that was written for this problem

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 1043

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [2 3 4 1 5 x 7 6 8]
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 30
    cases: 10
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
    points: 20
    cases: 8
    solvable: mixed
  # Too many for a full search in each case.
  - name: many
    points: 30
    cases: 5000
    solvable: mixed
