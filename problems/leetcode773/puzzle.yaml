# The 2x3 puzzle as one method, slidingPuzzle, that returns the least number of moves or -1.
# In tilejudge's manual, programs.md explains `program` and groups.md the keys of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Five puzzle, one method

board:
  rows: 2
  columns: 3
  blank: "0"
  goal: ordered

# The drivers read this input and print this answer. The student's code sees neither.
input:
  layout: grid
  cases: until-eof
  blank_line_after: true

answer:
  solvable: "{count}"
  unsolvable: "-1"

program:
  driver: {python: driver.py, cpp17: driver.cpp, java: Driver.java}
  prelude: {python: prelude.py, cpp17: prelude.h, java: prelude.java}  # the imports
  libraries: [library]  # Pair, for Java

limits:
  time: 2s
  memory: 256MiB

# The same seed always gives the same tests, so keep it secret in a course.
seed: 773

groups:
  # The group of this name is shown in the statement.
  - name: sample
    cases: 3
    boards: [1 2 3 4 0 5, 1 2 3 5 4 0, 4 1 2 5 0 3]
  # Computed boards on which known mistakes give wrong answers.
  - name: traps
    points: 40
    cases: 30
    traps: classic-2
  # Depths are spread evenly over the range. No board needs more than 21 moves.
  - name: depths
    points: 30
    cases: 40
    depth: 2-21
  # Half of these boards cannot be solved.
  - name: mixed
    points: 30
    cases: 40
    solvable: mixed
