/* The result record: all that grading found, and all that any report may read. Strings are owned
 * and raw; a renderer escapes them for its medium. */
#pragma once

#include <stdint.h>

#include "common/hash.h"
#include "common/i18n/message.h"
#include "common/text/strings.h"
#include "common/text/units.h"
#include "puzzle/board.h"

enum verdict {
    VERDICT_NOT_JUDGED, /* in a zeroed record; reports show it as JE */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_RF,
    VERDICT_CE,
    VERDICT_JE,
};
constexpr int VERDICT_COUNT = VERDICT_JE + 1;

const char *verdict_get_name(enum verdict verdict); /* "AC" */

struct static_message verdict_get_label(enum verdict verdict); /* "accepted" */
/* The verdict with this name, or VERDICT_NOT_JUDGED. `name` may be nullptr. */
enum verdict verdict_from_name(const char *name);

/* What a student submitted. Anything but a program has the verdict CE, no tests and a message. */
enum submission_kind {
    SUBMISSION_PROGRAM,
    SUBMISSION_MISSING,
    SUBMISSION_NO_SOURCE,
    SUBMISSION_SEVERAL_PROGRAMS,
    SUBMISSION_REFUSED, /* a link, a damaged archive, something past a limit */
};

extern const char *const submission_kind_names[];

struct limits_record {
    int64_t time_ms;
    int64_t memory_kib;
    int64_t output_kib;
};

/* The failing case on a board. Paths are in MOVE_LETTERS, whatever letters the problem uses. */
struct replay_record {
    struct board start; /* `tiles` is nullptr if there is no replay */
    struct board goal;
    char *tile_names; /* as in struct rules; nullptr if the tiles are numbers */
    char *moves;      /* the contestant's; nullptr if the output gave no path */
    bool cut;         /* `moves` is only the start of a very long path */
    bool too_long;    /* the path is longer than `max_moves`, which is valid only then */
    long max_moves;
    char *solution; /* nullptr if there is none, or it is too long to keep */
    bool shortest;  /* `solution` is known to be optimal */
    /* Unless answers use letters, they name a move by its tile or by one of `words`. */
    bool by_tile;
    char *words[MOVE_COUNT]; /* for the blank's u, d, l and r; all nullptr if there are none */
};

/* What explains a failure. Long texts are cut, and then end in "...". */
struct evidence {
    char *arguments; /* nullptr if the program had none */
    char *input;
    char *output;
    char *answer;
    char *errors; /* standard error */
    struct replay_record replay;
};

struct test_record {
    char *name; /* "random/003" */
    size_t group;
    enum verdict verdict;
    double score;
    char *reason; /* these two may be nullptr */
    char *hint;
    struct message message;
    long case_number; /* from 1; 0 if the failure has none */
    long move;        /* from 1; 0 if the failure has none */
    int64_t cpu_ms;
    int64_t wall_ms;
    int64_t memory_kib;
    bool run_again;            /* the first run's timing was unreliable */
    bool depends_on_machine;   /* it met the wall limit, or lacked a module; not in the JSON */
    struct evidence *evidence; /* only for the first failure in each group */
};

struct group_record {
    char *name;
    bool hidden; /* a student's report shows only the verdicts of its tests */
    enum verdict verdict;
    double score;
    double max_score;
    size_t test_count;
    size_t passed;
    size_t skipped; /* not run after a failure, and not among the submission's tests */
    int64_t cpu_ms; /* the maximum over the tests */
    int64_t memory_kib;
};

enum diagnosis_kind {
    DIAGNOSIS_NONE,
    DIAGNOSIS_UNSOLVABLE_BOARDS,
    DIAGNOSIS_SOLVED_BOARD,
    DIAGNOSIS_BLANK_CELL,
    DIAGNOSIS_LONGER_PATHS,
    DIAGNOSIS_DEEP_BOARDS,
    DIAGNOSIS_LATER_CASES,
    DIAGNOSIS_IGNORES_INPUT,
};

/* In the order of enum diagnosis_kind, then nullptr. */
extern const char *const diagnosis_names[];

/* The pattern in the failures of the visible groups. All zero is none. */
struct diagnosis {
    enum diagnosis_kind kind;
    struct message message;  /* the observation, then its usual causes */
    struct strings commands; /* to try next, quoted for a shell */
};

/* A teacher's change to a score. All zero is none. */
struct adjustment {
    bool replaces; /* `points` is the new score; otherwise it is added */
    double points;
    char *reason; /* shown to the student */
};

struct submission_record {
    char *name;
    char *student_id; /* from a roster; may be nullptr */
    enum submission_kind kind;
    char *language;       /* nullptr if there is no program */
    char *entry;          /* the student's file that was run; nullptr if there is no program */
    char *source_hash;    /* equal for identical programs; nullptr if there is no program */
    char *structure_hash; /* equal also for renamed copies; nullptr in a result of release 0.1.0 */
    enum verdict verdict;
    double score;
    double max_score;
    struct message message;      /* for CE and JE; else empty */
    struct message lenient;      /* the fixes that --lenient needed; else empty */
    struct limits_record limits; /* with the language's allowance */
    struct strings layers;       /* of the sandbox */
    struct group_record *groups; /* every group of the problem, even for CE */
    size_t group_count;
    struct test_record *tests; /* those that ran, in order */
    size_t test_count;
    struct diagnosis diagnosis;
    bool depends_on_machine; /* the compiler met its wall limit; not in the JSON */

    /* Only class grading sets the remaining fields. See score_changes.h. */
    char *matched_by; /* how the work was matched with the roster; may be nullptr */
    bool late;
    double late_penalty; /* in percent */
    struct adjustment adjustment;
    double original_score; /* valid only with a penalty or an adjustment */
};

/* The problem's data that all submissions of one grading share. */
struct problem_record {
    char *name;
    char *title;
    char *blank;
    char letters[MOVE_COUNT + 1]; /* what an answer writes for the blank's u, d, l and r */
    struct digest tests_hash;
    struct limits_record limits;
};

/* Returns the first failed test, or nullptr. `visible_only` skips hidden groups. */
const struct test_record *find_first_failure(const struct submission_record *record,
                                             bool visible_only);

/* Rounds to two decimals, and omits trailing zeros. */
struct short_string format_score(double score);

void evidence_destroy(struct evidence *evidence);
void diagnosis_release(struct diagnosis *diagnosis);
void test_record_release(struct test_record *record);
void submission_record_release(struct submission_record *record);
void problem_record_release(struct problem_record *record);
