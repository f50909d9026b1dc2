# Boards of any size up to 999x999: say whether each is solvable.
# In tilejudge's manual, puzzle-yaml.md explains the keys and groups.md those of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Solvable or not

board:
  rows: 2-999
  columns: 2-999
  odd_side: true  # at least one side is odd
  blank: "0"
  goal: ordered

input:
  layout: grid  # a line for each row; or line, or packed
  cases: until-zeros  # a size of 0 0 ends the file
  size: rows-columns  # a line before each board; or side, or none

answer:
  solvable: "YES"  # neither {path} nor {count}, so no search is needed
  unsolvable: "NO"

limits:
  time: 4s
  memory: 128MiB

compile:
  lenient: true  # accept the old C and C++ that was written for this problem

# The same seed always gives the same tests, so keep it secret in a contest.
seed: 2893

groups:
  # The group of this name is shown in the statement.
  - name: sample
    cases: 2
    boards:
      - {size: 3x3, start: 1 0 3 4 2 5 7 8 6}
      - {size: 4x3, start: 1 2 5 4 6 9 11 8 10 3 7 0}
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 25
    cases: 10
    traps: classic-1
  # Boards that are already in order.
  - name: solved
    points: 5
    cases: 4
    size: 2-9x2-9
    depth: 0
  # Odd and even sides in both directions; half are unsolvable.
  - name: small
    points: 20
    tests: 2
    cases: 100
    size: 2-9x2-9
    solvable: mixed
  # The narrowest boards, both ways round.
  - name: tall
    points: 10
    cases: 20
    size: 900-999x2-3
    solvable: mixed
  - name: wide
    points: 10
    cases: 20
    size: 2-3x900-999
    solvable: mixed
  # Too large for counting inversions pair by pair.
  - name: largest
    points: 30
    cases: 2
    size: 999x999
    solvable: mixed
