#include "judge/grade/diagnosis/patterns.h"

#include <sys/param.h>

#include "common/memory.h"

/* A class of boards matches when:
 *
 * 1. no board in it was answered correctly;
 * 2. every failure has a suspect board in it;
 * 3. enough failures, on different boards, support it; and
 * 4. the program answers some other board correctly under the same call and rules. A
 *    program that fails everything, or the whole of a group with its own rules, matches no class.
 */

/* Even a broken search solves shallower boards, so passing only those implies no depth limit. */
constexpr int MIN_DEPTH_LIMIT = 5;

struct board_class {
    enum diagnosis_kind kind;
    const struct board_metadata *example; /* for blank-cell */
    long depth;                           /* for deep-boards: the greatest that was passed */
};

enum membership { OUTSIDE, BORDERLINE /* may be passed or failed */, INSIDE };

struct class_support {
    size_t failure_count;       /* failed tests that have a board in the class */
    bool has_distinct_failures; /* failures on two different boards support the class */
    const struct observation *witness;
};

/* An undersized array overflows partway through one depth, and on unsolvable boards too. */
static enum membership get_depth_membership(const struct board_metadata *board, long limit)
{
    if (!board->solvable || board->past_bound || board->depth == limit)
        return BORDERLINE;
    return board->depth > limit ? INSIDE : OUTSIDE;
}

static enum membership get_membership(const struct board_class *class,
                                      const struct board_metadata *board)
{
    const struct board_metadata *example = class->example;
    switch (class->kind) {
    case DIAGNOSIS_UNSOLVABLE_BOARDS:
        return board->solvable ? OUTSIDE : INSIDE;
    case DIAGNOSIS_SOLVED_BOARD:
        return board->depth == 0 ? INSIDE : OUTSIDE;
    case DIAGNOSIS_BLANK_CELL:
        return board->blank / board->columns == example->blank / example->columns &&
                       board->blank % board->columns == example->blank % example->columns
                   ? INSIDE
                   : OUTSIDE;
    default:
        return get_depth_membership(board, class->depth);
    }
}

static enum membership get_max_membership(const struct board_class *class,
                                          const struct board_metadata boards[], size_t count)
{
    enum membership max_membership = OUTSIDE;
    for (size_t i = 0; i < count && max_membership != INSIDE; i++)
        max_membership = MAX(max_membership, get_membership(class, &boards[i]));
    return max_membership;
}

static bool passes_same_task(const struct observations *observations,
                             const struct observation *failure)
{
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *item = &observations->items[i];
        for (size_t index = 0; index < item->passed && is_same_task(item, failure); index++)
            if (board_needs_moves(&item->boards[index]))
                return true;
    }
    return false;
}

/* A failure with several suspect boards counts only if another test passed as many boards, since
 * their number could be the cause. It never counts for solved-board or blank-cell, because most
 * large tests have a solved board and every blank position. */
static bool supports_class(const struct observations *observations, const struct board_class *class,
                           const struct observation *failure)
{
    if (get_failed_board(failure))
        return true;
    if (class->kind == DIAGNOSIS_SOLVED_BOARD || class->kind == DIAGNOSIS_BLANK_CELL)
        return false;
    for (size_t i = 0; i < observations->count; i++)
        if (observations->items[i].passed >= failure->suspect_count)
            return true;
    return false;
}

static bool matches_class(const struct observations *observations, const struct board_class *class,
                          struct class_support *support)
{
    *support = (struct class_support){};
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *item = &observations->items[i];
        if (get_max_membership(class, item->boards, item->passed) == INSIDE)
            return false;
        if (!item->suspect_count)
            continue;
        enum membership suspect =
            get_max_membership(class, item->boards + item->passed, item->suspect_count);
        if (suspect == OUTSIDE || !passes_same_task(observations, item))
            return false;
        support->failure_count += get_max_membership(class, item->boards, item->count) == INSIDE;
        if (suspect != INSIDE || !supports_class(observations, class, item))
            continue;
        if (!support->witness)
            support->witness = item;
        support->has_distinct_failures |=
            !string_equals(support->witness->suspect.hex, item->suspect.hex);
    }
    return true;
}

/* Whether every failure looks like an aborted search. A path that reaches the goal does not, nor do
 * varying wrong counts: those come from a weak method, which also passes easy boards. */
static bool is_search_aborted(const struct observations *observations)
{
    const struct test_observation *previous = nullptr;
    for (size_t i = 0; i < observations->count; i++) {
        const struct test_observation *observed = observations->items[i].observed;
        if (reason_is_near_miss(observed->reason) || observed->reason == REASON_TOO_LONG)
            return false;
        if (observed->reason != REASON_WRONG_COUNT)
            continue;
        if (previous && previous->length != observed->length)
            return false;
        previous = observed;
    }
    return true;
}

/* Returns LENGTH_UNKNOWN if the depth of some board is unknown. */
static long get_max_passed_depth(const struct observations *observations)
{
    long max_depth = LENGTH_UNKNOWN;
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *item = &observations->items[i];
        for (size_t index = 0; index < item->count; index++) {
            const struct board_metadata *board = &item->boards[index];
            if (board_needs_moves(board) && board->depth == LENGTH_UNKNOWN)
                return LENGTH_UNKNOWN;
            if (index < item->passed && board->depth > max_depth)
                max_depth = board->depth;
        }
    }
    return max_depth;
}

static const struct board_metadata *find_failed_board(const struct observations *observations)
{
    for (size_t i = 0; i < observations->count; i++)
        if (get_failed_board(&observations->items[i]))
            return get_failed_board(&observations->items[i]);
    return nullptr;
}

static void describe_depth(struct message *message, const struct observations *observations,
                           long depth, const struct class_support *support)
{
    size_t other_count = observations->failures - support->failure_count;
    if (other_count == 0)
        message_add(message, "diagnosis.deep-boards",
                    "The program fails all %zu tests with a board that needs more than %ld moves, "
                    "and no other.",
                    support->failure_count, depth);
    else
        message_add(message, "diagnosis.deep-boards-and-others",
                    "The program fails all %zu tests with a board that needs more than %ld moves, "
                    "and %zu more with a board that needs exactly as many or counts as unsolvable.",
                    support->failure_count, depth, other_count);
    enum verdict verdict = support->witness->record->verdict;
    if (verdict == VERDICT_TLE || verdict == VERDICT_MLE)
        message_add(message, "diagnosis.deep-boards-costly",
                    " Check whether the search visits too many boards: it may need a stronger "
                    "heuristic, or to stop undoing its last move. Check also for a cap on the "
                    "depth that makes it search for ever.");
    else
        message_add(message, "diagnosis.deep-boards-causes",
                    " Check for a cap on the depth or on the number of steps, and for an array, a "
                    "queue or a number that is too small for a long search.");
}

static void describe_class(struct message *message, const struct observations *observations,
                           const struct board_class *class, const struct class_support *support)
{
    const struct board_metadata *example = class->example;
    switch (class->kind) {
    case DIAGNOSIS_UNSOLVABLE_BOARDS:
        message_add(message, "diagnosis.unsolvable-boards",
                    "The program fails all %zu tests with an unsolvable board, and no other. Check "
                    "that it tests the board's parity before it searches, or handles a search that "
                    "runs out of boards, and that it then prints exactly what the statement asks "
                    "for.",
                    support->failure_count);
        break;
    case DIAGNOSIS_SOLVED_BOARD:
        message_add(
            message, "diagnosis.solved-board",
            "The program fails the %zu {test|tests} with a board that is already solved, and no "
            "other. Check that it compares the starting board with the goal, and not only the "
            "boards that a move gives, and what it prints when no move is needed.",
            support->failure_count);
        break;
    case DIAGNOSIS_BLANK_CELL:
        message_add(message, "diagnosis.blank-cell",
                    "The program fails all %zu tests where the blank starts in row %d, column %d "
                    "(counted from 1), and no other. Check how it finds the blank and moves it "
                    "from that cell.",
                    support->failure_count, example->blank / example->columns + 1,
                    example->blank % example->columns + 1);
        if (example->blank == 0)
            message_add(message, "diagnosis.blank-cell-first",
                        " Position 0 may be taken for \"not found\".");
        break;
    default:
        describe_depth(message, observations, class->depth, support);
    }
}

bool find_board_pattern(const struct observations *observations, struct diagnosis *diagnosis)
{
    /* solved-board takes precedence: it is one board, and every other class needs two failures. */
    struct board_class found = {.kind = DIAGNOSIS_SOLVED_BOARD};
    struct class_support support;
    if (!matches_class(observations, &found, &support) || !support.witness) {
        const struct board_class classes[] = {
            {.kind = DIAGNOSIS_UNSOLVABLE_BOARDS},
            {.kind = DIAGNOSIS_BLANK_CELL, .example = find_failed_board(observations)},
            {.kind = DIAGNOSIS_DEEP_BOARDS, .depth = get_max_passed_depth(observations)}};
        const bool applies[] = {true, classes[1].example != nullptr,
                                classes[2].depth >= MIN_DEPTH_LIMIT &&
                                    is_search_aborted(observations)};
        size_t match_count = 0;
        for (size_t i = 0; i < COUNT_OF(classes); i++) {
            struct class_support next;
            if (applies[i] && matches_class(observations, &classes[i], &next) &&
                next.has_distinct_failures) {
                match_count++;
                found = classes[i];
                support = next;
            }
        }
        if (match_count != 1)
            return false;
    }
    diagnosis->kind = found.kind;
    describe_class(&diagnosis->message, observations, &found, &support);
    return true;
}
