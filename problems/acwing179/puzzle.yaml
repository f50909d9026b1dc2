# The 8-puzzle: print a shortest path. docs/puzzle-yaml.md explains every key.
format: 1
generator: 1
title: Eight puzzle
board:
  rows: 3
  columns: 3
  blank: x
  goal: ordered
input:
  layout: line
  cases: one
answer:
  solvable: "{path}"
  unsolvable: unsolvable
  accept: shortest
  letters: udlr
limits:
  time: 1s
  memory: 64MiB
seed: 179
groups:
  - name: sample
    boards: [2 3 4 1 5 x 7 6 8]
  - name: edges
    points: 20
    boards:
      - 1 2 3 4 5 6 7 8 x
      - 1 2 3 4 5 6 7 x 8
      - 8 6 7 2 5 4 3 x 1
      - 6 4 7 8 5 x 3 2 1
  - name: random
    points: 60
    tests: 15
    depth: 2-30
  - name: unsolvable
    points: 20
    tests: 4
    solvable: false
