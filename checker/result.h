/* The result of check_output. */
#ifndef CHECKER_RESULT_H
#define CHECKER_RESULT_H

#include "common/error.h"
#include "puzzle/board.h"

/* Zero is JE, so that a result that nobody filled in is never accepted. */
enum check_verdict { CHECK_JE, CHECK_AC, CHECK_WA };

enum reason {
    REASON_NONE,
    REASON_ILLEGAL_MOVE,
    REASON_NOT_AT_GOAL,
    REASON_NOT_SHORTEST,
    REASON_NOT_FIRST_SHORTEST,
    REASON_TOO_LONG,
    REASON_IS_SOLVABLE,
    REASON_IS_UNSOLVABLE,
    REASON_WRONG_COUNT,
    REASON_BAD_FORMAT,
    REASON_NO_OUTPUT,
    REASON_EXTRA_OUTPUT,
    REASON_CONFLICTING_ANSWERS,
    REASON_NOT_SEARCH_PATH,
    REASON_WRONG_EXPANDED
};

enum hint {
    HINT_NONE,
    HINT_TILE_MOVES,
    HINT_REVERSED,
    HINT_GOAL_TO_START,
    HINT_AXES_SWAPPED,
    HINT_LETTER_CASE,
    HINT_OTHER_GOAL,
    HINT_OFF_BY_ONE,
    HINT_COUNT_FOR_PATH,
    HINT_EXTRA_TEXT
};

/* The public names, such as "WA" and "illegal-move". REASON_NONE and HINT_NONE give NULL. */
const char *check_verdict_to_string(enum check_verdict verdict);
const char *reason_to_string(enum reason reason);
const char *hint_to_string(enum hint hint);

/* Whether an answer that is wrong for `reason` still solves its board. */
bool reason_is_near_miss(enum reason reason);

/* The known mistakes that would explain a wrong output, as sets of enum mistake. */
struct mistakes {
    bool tried;        /* false for an output that is empty, or longer than SCANNER_BUFFER_BYTES */
    unsigned possible; /* the output is right if this mistake is undone */
    unsigned likely;   /* the subset that is unlikely to fit by chance */
};

enum { MAX_KEPT_MOVES = 10000 };

struct check_result {
    enum check_verdict verdict;
    enum reason reason;
    enum hint hint;
    struct mistakes mistakes;
    struct message message; /* one printable line, which includes the hint */
    long case_number;       /* the failing case, from 1; 0 if the fault is in none */
    long move;              /* the first illegal or suboptimal move, from 1; or 0 */

    /* For replaying the failing case. A path is at most MAX_KEPT_MOVES of MOVE_LETTERS, or NULL. It
     * includes an illegal move that has a direction, and ends before an illegal tile or board. A
     * length is that of the whole path, or a count, or LENGTH_UNKNOWN. */
    char *path;
    long length;
    char *jury_path;
    long jury_length;
    struct board board; /* before `move`, or where the path ends; all zero without a path */

    /* For partial credit: every path solves its board, but one is not the shortest, not the first
     * of those, or not what the required search gives. */
    bool near_miss;
};

void check_result_init(struct check_result *result);
/* Fills `result` with the JE for a fault found before checking could start. */
void check_result_init_failed(struct check_result *result, const struct error *error);
void check_result_release(struct check_result *result);

#endif
