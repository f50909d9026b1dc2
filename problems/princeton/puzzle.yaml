# The puzzle of Princeton's algorithms course: the Java classes Board and Solver, with no main.
# In tilejudge's manual, programs.md explains `program` and groups.md the keys of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Square puzzle, two Java classes

board:
  rows: 2-10
  columns: 2-10
  blank: "0"
  goal: ordered

# The driver reads this input and prints this answer. The student's code sees neither.
input:
  layout: grid
  size: side
  cases: until-eof
  max_depth: 31  # a promise: no solvable board needs more moves

answer:
  solvable: "Minimum number of moves = {count}\n{path}"
  unsolvable: No solution possible
  path: boards

program:
  files: [Board.java, Solver.java]  # whatever else a folder holds is left out
  main: Solver.java
  driver: {java: Driver.java}
  libraries: [library]  # a stand-in for part of algs4; to use all of it, name algs4.jar instead

limits:
  time: 5s  # Java gets twice as much
  memory: 512MiB

# The same seed always gives the same tests, so keep it secret in a course.
seed: 226

groups:
  # The group of this name is shown in the statement.
  - name: sample
    cases: 2
    boards: [0 1 3 4 2 5 7 8 6, 1 2 3 4 5 6 8 7 0]
  # Computed boards on which known mistakes give wrong answers. Larger unsolvable boards are left
  # out: a solver recognises one by solving its twin, which is too deep for plain A*.
  - name: traps
    points: 40
    cases: 30
    size: 2-3x2-3
    traps: classic-2
  # Half of these boards cannot be solved.
  - name: three
    points: 20
    cases: 12
    size: 3x3
    solvable: mixed
  # Counting the blank seldom shows on 3x3 in a search that keeps no visited boards. On these it does.
  - name: blank-counted
    points: 5
    cases: 4
    boards:
      - 2 3 7 4 1 6 5 10 0 9 11 8 13 14 15 12
      - 5 1 3 4 2 6 7 8 9 14 12 10 0 13 15 11
      - 5 1 2 3 9 6 8 4 0 10 12 15 13 7 14 11
      - 1 2 4 7 9 5 6 3 13 10 15 0 14 12 11 8
  # Plain A* with the Manhattan distance is fast enough at these depths.
  - name: four
    points: 15
    cases: 24
    size: 4x4
    depth: 8-26
  # Large boards that need few moves.
  - name: large
    points: 10
    cases: 10
    size: 5-9x5-9
    depth: 1-14
  - name: largest
    points: 10
    cases: 3
    size: 10x10
    depth: 0-12
