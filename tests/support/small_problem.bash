# A 2x3 problem, which has only 720 boards, and a solver for it into which a test injects a bug.
# shellcheck shell=bash

# write_problem [LINE...]: writes p/puzzle.yaml, which asks for the number of moves.
write_problem() {
    mkdir -p p
    printf '%s\n' 'format: 1' 'board: {rows: 2, columns: 3, blank: "0"}' \
        'answer: {solvable: "{count}", unsolvable: "-1"}' "$@" >p/puzzle.yaml
}

# write_solver FILE [BUG]: a breadth-first solver for any number of boards. The C statement BUG can
# read and change `moves`, and read `previous`, `number` and `t`, the tiles.
write_solver() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<EOF
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static char depth[1 << 18];
static int queue[360] = {0123450}, t[6];
static void burn(int ms) { while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {} }
int main(void) {
    depth[queue[0]] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
        int board = queue[head], blank = 0;
        while (board >> 3 * blank & 7) blank++;
        for (int to = 0; to < 6; to++) {
            int tile = board >> 3 * to & 7, next = board ^ tile << 3 * to ^ tile << 3 * blank;
            if (abs(to / 3 - blank / 3) + abs(to % 3 - blank % 3) == 1 && !depth[next])
                depth[queue[tail++] = next] = depth[board] + 1;
        }
    }
    for (int number = 1, previous = 0;; number++) {
        int board = 0;
        for (int i = 0; i < 6; board = 8 * board + t[i++])
            if (scanf("%d", &t[i]) != 1) return 0;
        int moves = depth[board] - 1;
        ${2:-};
        printf("%d\n", previous = moves);
    }
}
EOF
}

# query_output FILTER: applies a jq filter to the output of the last `run`.
query_output() {
    jq -cr "$1" <<<"${output:?}"
}

# run_verify STATUS [OPTION...]: verifies p with $PROGRAM, by default $QUICK.
run_verify() {
    run "-$1" --separate-stderr "${PROGRAM:-$QUICK}" verify p --json "${@:2}"
}
