#include "checker/hints.h"

#include <stdlib.h>
#include <string.h>

#include "checker/compare.h"
#include "common/memory.h"

enum {
    /* Fewer answers such as YES and NO could fit another goal by chance. */
    MIN_YES_NO_CASES = 8,
    /* This many moves, or this many answers, do not occur among other text by chance. */
    MIN_SIGNIFICANT_MOVES = 6,
    MIN_SIGNIFICANT_CASES = 5,
    /* With more wrong matches than this per case, a short correct answer is no evidence. */
    MAX_WRONG_MATCHES = 8,
    /* Bounds the search for answers among other text, in cells copied and bytes read. */
    MAX_SEARCH_WORK = 4000000
};

/* How well a mistake explains an output. One that is only possible could fit it by chance. */
enum fit { FIT_NONE, FIT_POSSIBLE, FIT_LIKELY };

/* The problem as the contestant may have understood it. Each fits_ function changes one property of
 * a copy, and checks the output again. All pointers are borrowed. */
struct interpretation {
    struct rules rules;
    struct case_list cases;
    struct jury_answer jury;
    struct scanner *output;
    bool ignore_case;
    long count_offset;
};

static void interpretation_start(const struct interpretation *interpretation,
                                 struct comparison *comparison)
{
    interpretation->output->cursor = 0;
    comparison_init(comparison, &interpretation->rules, &interpretation->cases,
                    &interpretation->jury, interpretation->output);
    comparison->count_offset = interpretation->count_offset;
    if (interpretation->ignore_case)
        path_decoder_ignore_case(&comparison->reader.decoder);
}

static bool interpretation_fits(const struct interpretation *interpretation)
{
    struct comparison comparison;
    interpretation_start(interpretation, &comparison);
    bool fits = true;
    for (size_t i = 0; fits && i < interpretation->cases.count; i++)
        fits = comparison_check_case(&comparison, i) == REASON_NONE;
    comparison_release(&comparison);
    return fits && scanner_peek(interpretation->output, 0) == EOF;
}

/* A program with the directions mixed up also tries them in another order, so it need not find
 * the first shortest path, or the path of the required search. */
static void interpretation_allow_any_order(struct interpretation *interpretation)
{
    interpretation->rules.search = REQUIRE_NO_SEARCH;
    if (interpretation->rules.accept == ACCEPT_FIRST_SHORTEST)
        interpretation->rules.accept = ACCEPT_SHORTEST;
}

/* A reversed path equals the path from the goal with each move replaced by its opposite. */
static bool fits_direction(struct interpretation interpretation, bool opposite_moves,
                           bool from_goal)
{
    interpretation_allow_any_order(&interpretation);
    interpretation.rules.moves_name_tile = interpretation.rules.moves_name_tile != opposite_moves;
    const struct puzzle_case *original = interpretation.cases.items;
    struct puzzle_case *items = ALLOCATE(struct puzzle_case, interpretation.cases.count);
    for (size_t i = 0; i < interpretation.cases.count; i++) {
        items[i].start = from_goal ? original[i].goal : original[i].start;
        items[i].goal = from_goal ? original[i].start : original[i].goal;
    }
    interpretation.cases.items = items;
    bool fits = interpretation_fits(&interpretation);
    free(items);
    return fits;
}

static bool fits_swapped_axes(struct interpretation interpretation)
{
    interpretation_allow_any_order(&interpretation);
    const struct rules original = interpretation.rules;
    for (int move = 0; move < MOVE_COUNT; move++) {
        int swapped = move ^ 2; /* up with left, down with right */
        interpretation.rules.letters[move] = original.letters[swapped];
        memcpy(interpretation.rules.words[move], original.words[swapped],
               sizeof original.words[swapped]);
    }
    return interpretation_fits(&interpretation);
}

/* The template with a count in place of the path, or without the path if it has a count already. */
static bool fits_count_for_path(struct interpretation interpretation)
{
    const struct rules *rules = &interpretation.rules;
    struct text text = TEXT_EMPTY;
    for (const struct token *token = rules->solvable->tokens; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_PATH)
            text_add_bytes(&text, token->text, token->length);
        else if (!rules_require_count(rules))
            text_add(&text, "{count}");
    }
    interpretation.rules.solvable = answer_template_create(text_get_string(&text));
    bool fits = interpretation_fits(&interpretation);
    answer_template_destroy(interpretation.rules.solvable);
    text_release(&text);
    return fits;
}

static struct jury_entry interpretation_make_entry(const struct check_request *request,
                                                   const struct puzzle_case *item)
{
    const struct rules *rules = request->rules;
    struct jury_entry entry = {board_is_solvable(&item->start, &item->goal), LENGTH_UNKNOWN,
                               NUMBER_ABSENT, 0};
    bool needs_length = rules->unsolvable_above != NO_LIMIT ||
                        (rules_require_count(rules) && !rules_require_path(rules));
    if (entry.solvable && needs_length && request->distance)
        entry.length = request->distance(request->distance_context, &item->start, &item->goal);
    if (rules->unsolvable_above != NO_LIMIT && entry.length > rules->unsolvable_above)
        entry.solvable = false;
    return entry;
}

/* A path that ends on another goal is evidence enough, whatever its length. */
static enum fit fits_goal(struct interpretation interpretation, const struct check_request *request,
                          enum goal_kind kind)
{
    size_t count = interpretation.cases.count, solved = 0;
    interpretation.rules.accept = ACCEPT_ANY;
    interpretation.rules.search = REQUIRE_NO_SEARCH;
    interpretation.cases.items = ALLOCATE(struct puzzle_case, count);
    interpretation.jury.entries = ALLOCATE(struct jury_entry, count);
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        struct puzzle_case *item = &interpretation.cases.items[i];
        item->start = request->cases->items[i].start;
        board_init_goal(&item->goal, item->start.rows, item->start.columns, kind);
        differs = differs || !board_equals(&item->goal, &request->cases->items[i].goal);
        interpretation.jury.entries[i] = interpretation_make_entry(request, item);
        solved +=
            interpretation.jury.entries[i].solvable && !board_equals(&item->start, &item->goal);
    }
    bool has_path_or_count =
        rules_require_path(&interpretation.rules) || rules_require_count(&interpretation.rules);
    bool is_significant = solved > 0 && (has_path_or_count || count >= MIN_YES_NO_CASES);
    bool fits = differs && interpretation_fits(&interpretation);
    for (size_t i = 0; i < count; i++)
        board_release(&interpretation.cases.items[i].goal);
    free(interpretation.cases.items);
    free(interpretation.jury.entries);
    return !fits ? FIT_NONE : is_significant ? FIT_LIKELY : FIT_POSSIBLE;
}

/* Skips a run of letters and digits, or else one byte. A number includes its minus sign. */
static void hints_skip_word(struct scanner *output)
{
    size_t length = scanner_peek(output, 0) == '-' && is_answer_digit(scanner_peek(output, 1));
    while (is_answer_letter(scanner_peek(output, length)) ||
           is_answer_digit(scanner_peek(output, length)))
        length++;
    output->cursor += length > 0 ? length : 1;
}

/* The result of searching for the correct answers among other text. */
struct text_search {
    size_t found; /* right answers, in the order of the cases */
    size_t bytes; /* their total length; an empty path counts as 0, since it matches anywhere */
    long moves;   /* in their paths */
    size_t wrong_count; /* other positions that parse as a wrong answer */
};

/* Continues past the last correct answer, so that `wrong_count` covers the whole output. */
static struct text_search search_among_text(const struct interpretation *interpretation)
{
    struct text_search search = {0, 0, 0, 0};
    struct scanner *output = interpretation->output;
    size_t count = interpretation->cases.count;
    struct comparison comparison;
    interpretation_start(interpretation, &comparison);
    comparison.reader.punctuation_ends_word = true;
    for (long budget = MAX_SEARCH_WORK; budget > 0 && output->cursor <= output->window.length;) {
        size_t start = output->cursor, index = search.found < count ? search.found : count - 1;
        enum reason reason = comparison_check_case(&comparison, index);
        long moves = comparison.answered ? comparison.reader.replay.length : 0;
        bool is_empty = comparison.answered && moves == 0 && rules_require_path(comparison.rules);
        if (reason == REASON_NONE && search.found < count) {
            search.found++;
            search.bytes += is_empty ? 0 : output->cursor - start;
            search.moves += moves;
            continue;
        }
        search.wrong_count +=
            reason != REASON_NONE && comparison.mismatch == MISMATCH_NONE && !is_empty;
        budget -= board_count_cells(&interpretation->cases.items[index].start) +
                  comparison.reader.replay.length + (long)(output->cursor - start);
        output->cursor = start;
        hints_skip_word(output);
    }
    comparison_release(&comparison);
    return search;
}

/* An output with many numbers or letters is likely to contain the correct one by chance. */
static enum fit fits_among_text(const struct interpretation *interpretation, enum reason reason)
{
    bool may_be_text = reason == REASON_BAD_FORMAT || reason == REASON_EXTRA_OUTPUT ||
                       reason == REASON_WRONG_COUNT;
    if (!may_be_text || interpretation->rules.ignore_other_text)
        return FIT_NONE;
    struct text_search search = search_among_text(interpretation);
    size_t count = interpretation->cases.count;
    if (search.found < count)
        return FIT_NONE;
    if (search.moves >= MIN_SIGNIFICANT_MOVES)
        return FIT_LIKELY;
    if (search.wrong_count > MAX_WRONG_MATCHES * count)
        return rules_require_path(&interpretation->rules) ? FIT_POSSIBLE : FIT_NONE;
    bool is_significant =
        search.bytes > 0 && (search.wrong_count == 0 || count >= MIN_SIGNIFICANT_CASES);
    return is_significant ? FIT_LIKELY : FIT_POSSIBLE;
}

static bool fits_exactly(struct interpretation interpretation, enum mistake mistake)
{
    const struct rules *rules = &interpretation.rules;
    bool has_path = rules_require_path(rules), has_count = rules_require_count(rules);
    /* Tiles and boards name no direction, so they can only be in the wrong order. */
    bool has_directions = has_path && (rules->path == PATH_LETTERS || rules->path == PATH_WORDS);
    switch (mistake) {
    case MISTAKE_LETTER_CASE:
        interpretation.ignore_case = true;
        return interpretation_fits(&interpretation);
    case MISTAKE_TILE_MOVES:
        return has_directions && fits_direction(interpretation, true, false);
    case MISTAKE_REVERSED:
        return has_path && fits_direction(interpretation, true, true);
    case MISTAKE_GOAL_TO_START:
        return has_directions && fits_direction(interpretation, false, true);
    case MISTAKE_AXES_SWAPPED:
        return has_directions && fits_swapped_axes(interpretation);
    case MISTAKE_COUNT_FOR_PATH:
        return has_path && fits_count_for_path(interpretation);
    default:
        interpretation.count_offset = mistake == MISTAKE_COUNT_TOO_HIGH ? -1 : 1;
        return has_count && interpretation_fits(&interpretation);
    }
}

static enum fit evaluate_mistake(const struct interpretation *interpretation,
                                 const struct check_request *request, enum reason reason,
                                 enum mistake mistake)
{
    switch (mistake) {
    case MISTAKE_GOAL_ORDERED:
        return fits_goal(*interpretation, request, GOAL_ORDERED);
    case MISTAKE_GOAL_BLANK_FIRST:
        return fits_goal(*interpretation, request, GOAL_BLANK_FIRST);
    case MISTAKE_GOAL_SNAIL:
        return fits_goal(*interpretation, request, GOAL_SNAIL);
    case MISTAKE_EXTRA_TEXT:
        return fits_among_text(interpretation, reason);
    default:
        return fits_exactly(*interpretation, mistake) ? FIT_LIKELY : FIT_NONE;
    }
}

struct mistakes mistakes_find(const struct check_request *request, const struct jury_answer *jury,
                              struct scanner *output, enum reason reason)
{
    /* A path that reaches the goal shows that its program has understood the problem. */
    struct mistakes mistakes = {true, 0, 0};
    if (reason_is_near_miss(reason) || reason == REASON_TOO_LONG)
        return mistakes;
    mistakes.tried = scanner_buffer_all(output) && output->window.length > 0;
    struct interpretation interpretation = {*request->rules, *request->cases, *jury,
                                            output,          false,           0};
    for (int mistake = 0; mistakes.tried && mistake <= MISTAKE_EXTRA_TEXT; mistake++) {
        enum fit fit = evaluate_mistake(&interpretation, request, reason, (enum mistake)mistake);
        mistakes.possible |= (unsigned)(fit != FIT_NONE) << mistake;
        mistakes.likely |= (unsigned)(fit == FIT_LIKELY) << mistake;
        if (mistakes.likely && !request->defer_hint)
            break;
    }
    return mistakes;
}

static void advise_on_direction_names(struct message *advice, const struct rules *rules)
{
    struct message name = MESSAGE_EMPTY;
    if (rules->path == PATH_WORDS)
        message_add(&name, "hint.each-word", "each word");
    else
        message_add(&name, "hint.each-letter", "each letter");
    if (rules->moves_name_tile)
        message_add(advice, "hint.blank-moves",
                    "these moves solve the board if %p names the blank's move; they should name "
                    "the tile's",
                    NESTED(&name));
    else
        message_add(advice, "hint.tile-moves",
                    "these moves solve the board if %p names the tile's move; they should name "
                    "the blank's",
                    NESTED(&name));
    message_release(&name);
}

/* Both tables are indexed by enum mistake. */
static const enum hint mistake_hints[] = {
    HINT_LETTER_CASE,  HINT_TILE_MOVES,     HINT_REVERSED,   HINT_GOAL_TO_START,
    HINT_AXES_SWAPPED, HINT_COUNT_FOR_PATH, HINT_OFF_BY_ONE, HINT_OFF_BY_ONE,
    HINT_OTHER_GOAL,   HINT_OTHER_GOAL,     HINT_OTHER_GOAL, HINT_EXTRA_TEXT};
static const struct static_message mistake_advice[] = {
    STATIC_MESSAGE("hint.letter-case",
                   "the answer is right but for capital and small letters, which count"),
    {NULL, NULL}, /* depends on the rules */
    STATIC_MESSAGE("hint.reversed", "these moves solve the board if they are read backwards; "
                                    "reverse the path before printing it"),
    STATIC_MESSAGE("hint.goal-to-start", "these moves lead from the goal to the given board; "
                                         "reverse them, and turn each into its opposite"),
    STATIC_MESSAGE("hint.axes-swapped",
                   "these moves solve the board if up trades places with left, and down with "
                   "right; check which index is the row and which the column"),
    STATIC_MESSAGE("hint.count-for-path",
                   "the number of moves is right, but the problem asks for the moves themselves"),
    STATIC_MESSAGE("hint.count-too-high",
                   "the count is one too high; count the moves, not the boards along the way"),
    STATIC_MESSAGE("hint.count-too-low",
                   "the count is one too low; the move that reaches the goal counts too"),
    STATIC_MESSAGE("hint.goal-ordered", "this output fits another goal, with the tiles in order "
                                        "with the blank last; check the goal in the statement"),
    STATIC_MESSAGE("hint.goal-blank-first",
                   "this output fits another goal, with the tiles in order with the blank first; "
                   "check the goal in the statement"),
    STATIC_MESSAGE("hint.goal-snail", "this output fits another goal, with the tiles in a spiral; "
                                      "check the goal in the statement"),
    STATIC_MESSAGE("hint.extra-text", "the right answer is there among other text; print nothing "
                                      "else, such as prompts, labels or debugging output"),
};

enum hint hint_add(struct message *message, const struct rules *rules, unsigned mistakes)
{
    if (!mistakes)
        return HINT_NONE;
    int first = 0;
    while (!(mistakes >> first & 1))
        first++;
    struct message advice = MESSAGE_EMPTY;
    if (first == MISTAKE_TILE_MOVES)
        advise_on_direction_names(&advice, rules);
    else
        message_add_static(&advice, mistake_advice[first]);
    message_add(message, "check.hint", ". Hint: %p", NESTED(&advice));
    message_release(&advice);
    return mistake_hints[first];
}
