"""make_class.py FOLDER COUNT: writes a class for class.yaml, and prints each student's verdict."""

import sys
from pathlib import Path

SOLVER = """// %(name)s
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static char board[10], path[16];
static volatile char ballast[64 << 20];
static int search(int blank, int used, int most) {
    if (used == most) return strcmp(board, "12345678x") == 0;
    int targets[] = {blank - 3, blank + 3, blank %% 3 ? blank - 1 : -1,
                     blank %% 3 < 2 ? blank + 1 : -1};
    for (int move = 0; move < 4; move++) {
        int to = targets[move];
        if (to < 0 || to > 8 || (used && path[used - 1] == "udlr"[move ^ 1])) continue;
        board[blank] = board[to], board[to] = 'x', path[used] = "udlr"[move];
        if (search(to, used + 1, most)) return 1;
        board[to] = board[blank], board[blank] = 'x';
    }
    return 0;
}
int main(void) {
    for (int i = 0; i < 9; i++) scanf(" %%c", board + i);
    int length = 0;
    while (!search((int)(strchr(board, 'x') - board), 0, length)) length++;
    if (length == 0) { %(on_solved_board)s }
    puts(path);
}
"""

# The verdict, and what the program does on the solved board to earn it.
KINDS = [
    ("AC", ""),
    ("WA", 'printf("ud");'),
    ("AC", ""),
    ("TLE", "for (;;);"),
    ("RE", "raise(SIGSEGV);"),
    ("AC", ""),
    ("CE", "missing semicolon"),
    ("MLE", "for (size_t i = 0; i < sizeof ballast; i += 4096) ballast[i] = 1;"),
    ("RF", "fork();"),
    ("OLE", 'for (;;) puts("uuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu");'),
    ("WA", 'printf("unsolvable");'),
]


def make_class(directory: Path, count: int) -> dict[str, str]:
    """Every third student has a directory, and every fifth writes C++."""
    verdicts = {}
    for number in range(count):
        name = f"student{number:05}"
        verdicts[name], action = KINDS[number % len(KINDS)]
        stem = f"{name}/main" if number % 3 == 0 else name
        file = directory / (stem + (".cpp" if number % 5 == 0 else ".c"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(SOLVER % {"name": name, "on_solved_board": action})
    return verdicts


if __name__ == "__main__":
    for student, verdict in make_class(Path(sys.argv[1]), int(sys.argv[2])).items():
        print(student, verdict)
