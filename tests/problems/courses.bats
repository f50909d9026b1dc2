#!/usr/bin/env bats
# The ways in which students' programs vary, each with its true verdict. Most are edits of a bundled
# problem's samples, graded on a few boards. submissions.bats grades the samples themselves.

load ../support/common
load ../support/programs

# copy_problem NAME GROUP...: p becomes that bundled problem, with these groups of one point each.
copy_problem() {
    rm -r p
    cp -r "$ROOT/problems/$1" p
    sed -i '/^groups:/q' p/puzzle.yaml
    printf '  - {points: 1, %s}\n' "${@:2}" >>p/puzzle.yaml
}

# edit_file FILE SED-SCRIPT: fails if that changes nothing.
edit_file() {
    sed -E -i.before "$2" "$1"
    run -1 cmp -s "$1" "$1.before"
    rm "$1.before"
}

# copy_edited_sample SAMPLE [FILE] SED-SCRIPT: s becomes a directory with that sample, edited.
copy_edited_sample() {
    rm -rf s
    if [[ -d p/submissions/$1 ]]; then
        cp -r "p/submissions/$1" s
        edit_file "s/$2" "$3"
    else
        mkdir s && cp "p/submissions/$1" s
        edit_file s/* "$2"
    fi
}

copy_princeton() {
    skip_without_command javac
    copy_problem princeton 'name: a, cases: 3, boards: [0 1 3 4 2 5 7 8 6, 2 1 3 0, 1 2 3 0]'
}

@test "princeton: the campus edition, in a package, among the course's other files" {
    copy_princeton
    copy_edited_sample wrong_answer/counts_blank Board.java 's/sum \+= /sum += cells[cell] == 0 ? 0 : /'
    edit_file s/Solver.java 's/^ *step.board = initial;/& System.out.println("starting");/'
    sed -i '1i package puzzle;' s/*.java
    mkdir s/src && mv s/*.java s/src
    write_file s/src/PuzzleChecker.java 'class PuzzleChecker { public static void main(String[] a) {} }'
    write_file s/src/SolverVisualizer.java 'class SolverVisualizer { StdDraw canvas; }'
    write_file s/test/BoardTest.java 'import org.junit.Test;' 'class BoardTest {}'
    assert_verdict s AC
    assert_equal "$(get_field entry)" src/Solver.java
}

# bats test_tags=slow
@test "princeton: java.util.Stack reverses the path, and an unsolvable board needs -1" {
    copy_princeton
    copy_edited_sample accepted/twin Solver.java 's/edu.princeton.cs.algs4.Stack/java.util.Stack/'
    assert_verdict s WA "must start with the given board"
    assert_equal "$(get_field 'tests[0].hint')" reversed
    copy_edited_sample accepted/twin Solver.java 's/goal.moves : -1/goal.moves : 0/'
    assert_verdict s WA "case 2"
    assert_contains "$(get_field 'tests[0].message')" "Unsolvable, but moves()"
}

# bats test_tags=slow
@test "princeton: a missing class or method is named" {
    copy_princeton
    copy_edited_sample accepted/twin Solver.java 's/isSolvable/solvable/'
    assert_verdict s RE "asks for isSolvable"
    rm s/Board.java
    assert_verdict s CE "asks for Board.java, which is not among your files"
    assert_not_contains "$(get_field message)" "asks for Solver"
}

# bats test_tags=slow
@test "princeton: the stand-in library keeps the documented orders, and a jar can replace it" {
    copy_princeton
    cat >Use.java <<'END'
import edu.princeton.cs.algs4.*;
class Use { public static void main(String[] arguments) {
    MinPQ<Integer> least = new MinPQ<>(), most = new MinPQ<>(0, (a, b) -> b - a);
    Stack<Integer> stack = new Stack<>();
    Queue<Integer> queue = new Queue<>();
    for (int n : StdIn.readAllInts()) { least.insert(n); most.insert(n); stack.push(n); queue.enqueue(n); }
    for (int n : most) StdOut.print(n);
    StdOut.print(" " + least.delMin() + " " + least.min() + " " + stack + queue);
    StdOut.printf("%d %d ", stack.pop(), queue.dequeue());
    In in = new In("board.txt");
    StdOut.println(in.readInt() + in.readLine() + in.readAll() + in.isEmpty() + StdRandom.uniformInt(7, 8));
} }
END
    write_file board.txt '2 a' 'b'
    javac -d classes p/library/edu/princeton/cs/algs4/*.java Use.java
    assert_equal "$(java -cp classes Use <<<'2 1 4 3')" $'4321 1 2 3 4 1 2 2 1 4 3 3 2 2 ab\ntrue7'
    (cd classes && python3 -m zipfile --create ../p/algs4.jar edu)
    rm -r p/library
    edit_file p/puzzle.yaml 's/\[library\]/[algs4.jar]/'
    assert_verdict p/submissions/accepted/twin AC
}

copy_columbia() {
    copy_problem columbia 'name: a, boards: [1 2 5 3 4 0 6 7 8], arguments: [bfs, "{input}"], search: bfs' "$@"
}

@test "columbia: the lines may differ in spacing, order and number" {
    copy_columbia 'name: solved, depth: 0'
    copy_edited_sample accepted/modules driver.py 's/: \{/:{/'
    assert_verdict s AC
    copy_edited_sample accepted/modules driver.py '/"path_to_goal/ { h; d }; /"max_ram/ G'
    assert_verdict s AC
    copy_edited_sample accepted/modules driver.py 's/"search_depth/"fringe_size: 11\\nmax_search_depth/'
    assert_verdict s AC
    copy_edited_sample accepted/modules driver.py '/"search_depth/ d; s/\{memory:.8f\}//'
    assert_verdict s AC
}

# bats test_tags=slow
@test "columbia: the path, its cost and the nodes are judged, but not the nodes of A*" {
    copy_columbia 'name: astar, boards: [1 2 5 3 4 0 6 7 8]'
    copy_edited_sample accepted/modules driver.py 's/\{expanded\}/{expanded + 1}/'
    assert_verdict s WA "breadth-first search expands 10"
    assert_equal "$(get_field 'tests[1].verdict')" AC
    copy_edited_sample accepted/modules driver.py 's/(cost_of_path: \{goal.cost)/\1 + 1/'
    assert_verdict s WA
    assert_equal "$(get_field 'tests[0].reason')" wrong-count
    copy_edited_sample accepted/modules driver.py '/"nodes_expanded/ d'
    assert_verdict s WA "no line 'nodes_expanded"
    copy_edited_sample accepted/modules state.py 's/\(-1, 0\), "Down": \(1, 0\)/(1, 0), "Down": (-1, 0)/'
    assert_verdict s WA
    assert_equal "$(get_field score)" 0
}

# bats test_tags=slow
@test "columbia: a depth-first path of 46,142 words, and the children in the wrong order" {
    copy_problem columbia 'name: a, boards: [6 1 8 4 0 2 7 3 5], arguments: [dfs, "{input}"], search: dfs'
    assert_verdict p/submissions/accepted/modules AC
    copy_edited_sample accepted/modules driver.py 's/reversed\(children\)/children/'
    assert_verdict s WA
    assert_equal "$(get_field 'tests[0].reason')" not-search-path
}

# bats test_tags=slow
@test "columbia: each name of the entry file is found beside a unit test" {
    copy_columbia
    cp -r p/submissions/accepted/modules s
    mv s/driver.py entry.py
    write_file s/unit_test.py 'import unittest' 'unittest.main()'
    write_file s/tempCodeRunnerFile.py 'print(1)'
    for name in driver.py driver_3.py puzzle.py eight.py; do
        cp entry.py s/$name
        assert_verdict s AC
        assert_equal "$(get_field entry)" $name
        rm s/$name
    done
}

@test "columbia: printing in place of the file, Python 2 and an absent module are explained" {
    copy_columbia
    copy_edited_sample accepted/modules driver.py 's/open\("output.txt", "w"\)/sys.stdout/'
    assert_verdict s WA "printed to standard output and wrote no file output.txt"
    copy_edited_sample accepted/modules driver.py 's/^    main\(\)/    print "done"/'
    assert_verdict s CE "This is Python 2"
    copy_edited_sample accepted/modules driver.py 's/^import resource/import resource, absent/'
    assert_verdict s RE
    assert_contains "$(get_field 'tests[0].evidence.errors')" "No module named 'absent'"
}

# bats test_tags=slow
@test "columbia: psutil works, and numpy where it is installed" {
    copy_columbia
    copy_edited_sample accepted/modules driver.py 's/^import resource/import os, psutil/
        s/memory = .*/memory = 1 \/ psutil.Process(os.getpid()).memory_info().rss/'
    assert_verdict s AC
    python3 -I -c 'import numpy' || skip "numpy is not installed"
    edit_file s/driver.py 's/^import os/import numpy, os/; s/tuple\((map.*)\)\)$/tuple(numpy.fromiter(\1, int)))/'
    assert_verdict s AC
}

copy_leetcode() {
    copy_problem leetcode773 'name: a, cases: 3, boards: [4 1 2 5 0 3, 1 2 3 5 4 0, 1 2 3 4 5 0]'
}

@test "leetcode773: Python needs no imports, and may print" {
    copy_leetcode
    copy_edited_sample accepted/0773-sliding-puzzle.py '/^from /d; s/^( *)seen = .*/&; print(start)/'
    write_file names.py 'assert pow(2, 3, 5) == 3 and inf == math.inf and Counter is collections.Counter' \
        'heappush, heapq.heappop, chain, itertools.product, lru_cache, bisect.insort, insort, Optional'
    cat names.py >>s/0773-sliding-puzzle.py
    assert_verdict s AC
    copy_edited_sample accepted/0773-sliding-puzzle.py 's/return -1/return None/'
    assert_verdict s WA "case 2"
    copy_edited_sample accepted/0773-sliding-puzzle.py 's/slidingPuzzle/sliding_puzzle/'
    assert_verdict s RE "asks for slidingPuzzle"
}

# bats test_tags=slow
@test "leetcode773: Java needs no imports, and may have a Pair of its own" {
    skip_without_command javac
    copy_leetcode
    copy_edited_sample accepted/Solution.java '/^import /d; s/^ *seen.add\(start\);/& System.out.print(1);/'
    mv s/Solution.java s/0773-sliding-puzzle.java
    assert_verdict s AC
    edit_file s/0773-sliding-puzzle.java 's/getKey/first/g; s/getValue/second/g'
    echo 'class Pair<A, B> { A a; B b; Pair(A a, B b) { this.a = a; this.b = b; }
        A first() { return a; } B second() { return b; } }' >>s/0773-sliding-puzzle.java
    assert_verdict s AC
}

cs540() {
    copy_problem cs540 'name: a, cases: 3, boards: [1 2 3 0 4 6 7 5 8, 1 2 3 4 5 6 7 8 0, 1 2 3 4 5 6 7 0 8]'
}

# bats test_tags=slow
@test "cs540: moves=, boards on three lines, no last line, a demonstration and exit() are right" {
    cs540
    for script in 's/moves: \{/moves={/' '/Max queue/ d' 's/^if __name__.*/if True:/' \
        's/\{board\} h/{board[:3]}\\n{board[3:6]}\\n{board[6:]} h/' 's/.*Max queue.*/&; exit()/'; do
        copy_edited_sample accepted/funny_puzzle.py "$script"
        assert_verdict s AC
    done
}

@test "cs540: a path that is backwards, skips a board or counts from 1 is wrong" {
    cs540
    copy_edited_sample accepted/funny_puzzle.py 's/reversed\(path\)/path/'
    assert_verdict s WA "must start with the given board"
    copy_edited_sample accepted/funny_puzzle.py 's/^    +(print\(f"\{board)/        if moves != 1: \1/'
    assert_verdict s WA
    assert_equal "$(get_field 'tests[0].reason')" illegal-move
    copy_edited_sample accepted/funny_puzzle.py 's/reversed\(path\)/&, 1/'
    assert_verdict s WA "case 1"
    copy_edited_sample accepted/funny_puzzle.py 's/^    +print\(.*/    pass/; s/^    for moves.*//'
    assert_verdict s WA "case 1"
}

# write_convention LINE...: a problem with one board, which the blank solves by moving down, then right.
write_convention() {
    write_file p/puzzle.yaml 'format: 1' 'groups: [{name: a, points: 1, boards: [1 2 3 4 0 6 7 5 8]}]' \
        'board: {blank: 0}' "$@"
}

@test "a menu on standard input, a long trace, and the depth after a label" {
    write_convention 'input: {layout: grid}' 'program: {stdin: "2\n{input}\n3\n"}' \
        'answer: {solvable: "Solution depth was {count}", unsolvable: null, other_text: ignore}'
    write_file a.py 'assert input("1 for a default, 2 for your own: ") == "2"' \
        'assert [input("Row: ") for _ in range(3)] == ["1 2 3", "4 0 6", "7 5 8"]' \
        'assert input("Algorithm: ") == "3"' \
        'for n in range(20000): print(f"Expanding at depth {n}, g(n) = 1 and h(n) = 4\n[1, 2, 3]")' \
        'print("Goal!\nSolution depth was 2\nMax queue size: 5")'
    assert_verdict a.py AC
    edit_file a.py 's/was 2/was 4/'
    assert_verdict a.py WA "says 4 moves"
}

@test "the course's file imports the student's search.py, and gets a list of words" {
    write_convention 'answer: {path: words}' \
        'program: {main: search.py, driver: {python: eight.py}, libraries: [util.py]}'
    write_file p/eight.py 'import search' 'print(search.breadthFirstSearch(input().split()))'
    write_file p/util.py 'class Queue(list): pass'
    write_file s/eight.py 'print("my copy of the file")'
    write_file s/search.py 'import util' 'def breadthFirstSearch(write_problem): return util.Queue(["down", "right"])'
    assert_verdict s AC
    edit_file s/search.py 's/"down", "right"/"right", "down"/'
    assert_verdict s WA
    assert_equal "$(get_field 'tests[0].reason')" not-at-goal
}

@test "a method takes a packed start and goal, and returns letters" {
    write_file p/puzzle.yaml 'format: 1' 'board: {blank: 0, goal: per-case}' 'input: {layout: packed}' \
        'groups: [{name: a, points: 1, boards: [{start: "102345678", goal: "142375608"}]}]' \
        'program: {driver: {python: driver.py}}'
    write_file p/driver.py 'import os, runpy' 'student = runpy.run_path(os.environ["TILEJUDGE_ENTRY"])' \
        'print(student["Solution"]().solvePuzzle(input(), input()))'
    write_file a.py 'class Solution:' '    def solvePuzzle(self, start, goal):' \
        '        return {("102345678", "142375608"): "dd"}[start, goal]'
    assert_verdict a.py AC
    edit_file a.py 's/"dd"/"uu"/'
    assert_verdict a.py WA
    assert_equal "$(get_field 'tests[0].hint')" tile-moves
}

@test "puzzle.in and puzzle.out, opened with freopen" {
    write_convention 'answer: {solvable: "{count}", unsolvable: "-1"}' \
        'program: {input_file: puzzle.in, output_file: puzzle.out}'
    write_file a.c '#include <stdio.h>' 'int main(void) { int first, second;' \
        'freopen("puzzle.in", "r", stdin);' 'freopen("puzzle.out", "w", stdout);' \
        'scanf("%d %d", &first, &second); printf("%d\n", second); }'
    assert_verdict a.c AC
    edit_file a.c '/puzzle.out/ d'
    assert_verdict a.c WA "wrote no file puzzle.out"
}

@test "the count, then a word on each line for the tile's move" {
    write_convention 'answer: {solvable: "{count}\n{path}", path: words, separator: "\n", moves: tile}'
    write_file a.py 'print(2, "up", "left", sep="\n")'
    assert_verdict a.py AC
    write_file a.py 'print(2, "down", "right", sep="\n")'
    assert_verdict a.py WA
    assert_equal "$(get_field 'tests[0].hint')" tile-moves
}

# bats test_tags=slow
@test "the guide's assignment passes verify, and its class gets the scores shown" {
    guide=$ROOT/docs/guide/assignment.md
    mkdir -p hw/submissions/accepted submissions/student-{a,b,c}
    awk '/^```/ { file = "" } /^# hw\// { file = $2 } file { print > file }' "$guide"
    solution=hw/submissions/accepted/eight.py
    cat >$solution <<'END'
import heapq
def apart(a, b): return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)
def h(s): return sum(apart(i, (t - 1) % 9) for i, t in enumerate(s) if t)
def astar(tiles):
    if sum(a > b > 0 for i, a in enumerate(tiles) for b in tiles[i:]) % 2: return None
    queue, done = [(0, tiles, [])], set()
    while True:
        _, s, path = heapq.heappop(queue)
        if h(s) == 0: return path
        done.add(s)
        z = s.index(0)
        for word, c in ("Up", z - 3), ("Down", z + 3), ("Left", z - 1), ("Right", z + 1):
            if 0 <= c < 9 and apart(z, c) == 1:
                t = tuple(0 if x == s[c] else x or s[c] for x in s)
                if t not in done: heapq.heappush(queue, (len(path) + 1 + h(t), t, path + [word]))
END
    run -0 "$FAST" verify hw
    assert_contains "$(<"$guide")" "${lines[0]}"
    cp $solution submissions/student-a
    sed 's/ if t)$/)/' $solution >submissions/student-b/eight.py
    sed 's/def astar/def a_star/' $solution >submissions/student-c/eight.py
    scores() { awk '/^student-. +python/ { print $1, $3, $8 }'; }
    run "$FAST" grade hw --class submissions --out results
    assert_equal "$(scores <<<"$output" | wc -l)" 3
    assert_equal "$(scores <<<"$output")" "$(scores <"$guide")"
}
