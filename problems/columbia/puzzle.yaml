# The 8-puzzle of Columbia's AI course: three searches, chosen by an argument, answer in a file.
# In tilejudge's manual, programs.md explains `program` and groups.md the keys of a group.
format: 1
generator: 1  # the version of the method that turns the seed into tests
title: Eight puzzle, three searches

board:
  rows: 3
  columns: 3
  blank: "0"
  goal: blank-first

input:
  separator: ","

answer:
  solvable: |
    path_to_goal: [{path}]
    cost_of_path: {count}
    nodes_expanded: {expanded}
  unsolvable: null  # every input is solvable
  other_text: ignore  # the lines may come in any order, among others
  path: words
  words: ["'Up'", "'Down'", "'Left'", "'Right'"]
  separator: ", "

program:
  languages: [python, pypy]
  main: [driver_3.py, driver.py, puzzle.py, "*"]  # the first pattern that matches counts
  libraries: [psutil.py]  # a stand-in, since the real one does not work in the sandbox
  arguments: [ast, "{input}"]
  stdin: ""
  output_file: output.txt

limits:
  time: 5s  # Python gets three times as much: room for an object for each of 181,440 boards
  memory: 512MiB

# The same seed always gives the same tests, so keep it secret in a course.
seed: 4701

groups:
  # The group of this name is shown in the statement.
  - name: sample
    arguments: [bfs, "{input}"]
    search: bfs
    boards: [1 2 5 3 4 0 6 7 8]
  # A* may give any shortest path and any count. These are computed boards on which known mistakes
  # give wrong answers. They come first, since no later group repeats a board.
  - name: traps
    points: 40
    tests: 20
    traps: classic-2
  # A* again. The blank starts in each of the nine cells.
  - name: blank
    points: 18
    tests: 9
    depth: 8-24
    blank: every-cell
  # With `search`, a board has one right path and one right count of nodes.
  - name: bfs
    points: 20
    arguments: [bfs, "{input}"]
    search: bfs
    tests: 4
    depth: 2-20
  - name: dfs
    points: 20
    arguments: [dfs, "{input}"]
    search: dfs
    tests: 3
    depth: 2-20
  # The path is empty, and no node is expanded.
  - name: bfs-solved
    points: 2
    arguments: [bfs, "{input}"]
    search: bfs
    boards: [0 1 2 3 4 5 6 7 8]
