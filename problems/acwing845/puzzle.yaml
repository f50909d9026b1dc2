# The 8-puzzle: print the least number of moves, or -1.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, fewest moves

board:
  rows: 3
  columns: 3
  blank: x
  goal: ordered  # or blank-first, snail, per-case, or the tiles themselves

input:
  layout: line  # or grid, or packed as in 283104765
  cases: one  # or counted, until-eof, until-zeros

answer:
  solvable: "{count}"  # the least number of moves; "{path}" asks for the moves
  unsolvable: "-1"

limits:
  time: 1s
  memory: 64MiB

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 845

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [2 3 4 1 5 x 7 6 8]
  # No move is needed, which many programs get wrong.
  - name: solved
    points: 4
    depth: 0
  # Depths are spread evenly over the range.
  - name: random
    points: 30
    tests: 10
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
  # All or nothing, so that a guess earns less.
  - name: unsolvable
    points: 10
    scoring: all
    tests: 2
    solvable: false
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 30
    tests: 20
    traps: classic-1
