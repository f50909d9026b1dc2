# The 15-puzzle, at most 45 moves from the goal: print the least number of moves.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Fifteen puzzle

board:
  rows: 4
  columns: 4
  blank: "0"
  goal: ordered  # or blank-first, snail, per-case, or the tiles themselves

input:
  layout: grid  # a line for each row; or line, or packed
  cases: one  # or counted, until-eof, until-zeros
  max_depth: 45  # a promise: no solvable board needs more moves

answer:
  solvable: "{count}"  # the least number of moves; "{path}" asks for the moves
  unsolvable: null  # every input is solvable

limits:
  time: 1s
  memory: 256MiB

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 1303

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [1 2 3 4 6 7 8 0 5 10 11 12 9 13 14 15]
  # No move is needed, which many programs get wrong.
  - name: solved
    points: 4
    depth: 0
  # Within reach of a search without a heuristic.
  - name: shallow
    points: 16
    tests: 4
    depth: 1-16
  # The blank starts in each of the sixteen cells.
  - name: blank
    points: 32
    tests: 16
    depth: 20-40
    blank: every-cell
  # As deep as input.max_depth allows.
  - name: deepest
    points: 24
    tests: 4
    depth: deepest
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 24
    tests: 16
    traps: classic-1
