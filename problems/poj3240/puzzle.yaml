# Square boards up to 10x10: print any path.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Square puzzle, any path

board:
  rows: 2-10
  columns: 2-10
  blank: "0"
  goal: ordered

input:
  layout: grid  # a line for each row; or line, or packed
  cases: one  # or counted, until-eof, until-zeros
  size: side  # a line with n before the board; or rows-columns, or none

answer:
  solvable: "{path}"
  unsolvable: No Answer!
  accept: any  # a path of any length; or shortest, or first-shortest
  letters: UDLR  # the blank moves up, down, left, right

limits:
  time: 2s
  memory: 128MiB

compile:
  lenient: true  # accept the old C and C++ that was written for this problem

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 3240

groups:
  # The group of this name is shown in the statement.
  - name: sample
    boards: [3 1 2 0]
  # No move is needed, which many programs get wrong.
  - name: solved
    points: 4
    size: 5x5
    depth: 0
  # The blank starts in each cell of the smallest board.
  - name: tiny
    points: 12
    tests: 4
    size: 2x2
    solvable: mixed
    blank: every-cell
  # Within reach of a search for a shortest path.
  - name: small
    points: 12
    tests: 4
    size: 3-4x3-4
    depth: 5-25
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 24
    tests: 10
    traps: classic-1
  # Odd and even sides; half are unsolvable.
  - name: random
    points: 28
    tests: 7
    size: 5-9x5-9
    solvable: mixed
  # Far beyond a search for a shortest path.
  - name: largest
    points: 20
    tests: 2
    size: 10x10
    solvable: mixed
