# The problem that make_class.py writes submissions for.
format: 1
seed: the class benchmark
limits: {time: 100ms, memory: 32MiB, output: 1MiB}
groups:
  - {name: solved, points: 10, boards: [1 2 3 4 5 6 7 8 x]}
  - {name: shallow, points: 90, tests: 49, depth: 4-10}
