# The 8-puzzle as a grid: print the least number of moves.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, as a grid

board:
  rows: 3
  columns: 3
  blank: "0"
  goal: ordered  # or blank-first, snail, per-case, or the tiles themselves

input:
  layout: grid  # a line for each row; or line, or packed
  cases: one  # or counted, until-eof, until-zeros

answer:
  solvable: "{count}"  # the least number of moves; "{path}" asks for the moves
  unsolvable: null  # every input is solvable

limits:
  time: 1s
  memory: 128MiB

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 1302

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [1 3 0 4 2 5 7 8 6]
  # No move is needed, which many programs get wrong.
  - name: solved
    points: 4
    depth: 0
  # Depths are spread evenly over the range.
  - name: random
    points: 40
    tests: 5
    depth: 1-30
  # The blank starts in each of the nine cells.
  - name: blank
    points: 18
    tests: 9
    blank: every-cell
  # Boards that need 31 moves; none needs more.
  - name: deepest
    points: 8
    tests: 2
    depth: deepest
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 30
    tests: 18
    traps: classic-1
