#include "checker/compare.h"

#include <string.h>

#include "checker/parse.h"

static bool compare_needs_jury_path(const struct rules *rules)
{
    return rules->accept == ACCEPT_FIRST_SHORTEST || rules->search != REQUIRE_NO_SEARCH;
}

void comparison_init(struct comparison *comparison, const struct rules *rules,
                     const struct case_list *cases, const struct jury_answer *jury,
                     struct scanner *output)
{
    memset(comparison, 0, sizeof *comparison);
    comparison->rules = rules;
    comparison->jury = jury;
    answer_reader_init(&comparison->reader, rules, cases, output);
    /* Keep enough of a path to find where it differs from any of the jury's. */
    size_t max = MAX_KEPT_MOVES;
    for (size_t i = 0; compare_needs_jury_path(rules) && i < jury->count; i++)
        if (jury->entries[i].length >= (long)max)
            max = (size_t)jury->entries[i].length + 1;
    comparison->reader.max_kept = max;
}

void comparison_release(struct comparison *comparison)
{
    answer_reader_release(&comparison->reader);
}

static enum reason compare_with_jury_path(struct comparison *comparison)
{
    const char *path = text_get_string(&comparison->reader.replay.kept);
    const char *jury_path = jury_answer_get_path(comparison->jury, comparison->index);
    long matched = 0;
    while (jury_path[matched] && jury_path[matched] == path[matched])
        matched++;
    if (jury_path[matched] == path[matched])
        return REASON_NONE;
    comparison->first_difference = matched + 1;
    if (comparison->rules->search != REQUIRE_NO_SEARCH)
        return REASON_NOT_SEARCH_PATH;
    comparison->beats_jury = rules_move_precedes(comparison->rules, path_get_move(path, matched),
                                                 path_get_move(jury_path, matched));
    return REASON_NOT_FIRST_SHORTEST;
}

static bool compare_count_equals(const struct comparison *comparison, long length)
{
    long count = comparison->reader.count;
    return count == NUMBER_ABSENT || count + comparison->count_offset == length;
}

static enum reason compare_path(struct comparison *comparison, const struct board *goal,
                                long jury_length)
{
    const struct rules *rules = comparison->rules;
    const struct replay *replay = &comparison->reader.replay;
    if (replay->illegal_step)
        return REASON_ILLEGAL_MOVE;
    if (!replay_reaches(replay, goal))
        return REASON_NOT_AT_GOAL;

    bool must_be_shortest = rules->accept != ACCEPT_ANY && jury_length != LENGTH_UNKNOWN;
    comparison->beats_jury = must_be_shortest && replay->length < jury_length;
    if (!compare_count_equals(comparison, replay->length))
        return REASON_WRONG_COUNT;
    if (rules->max_moves != NO_LIMIT && replay->length > rules->max_moves)
        return REASON_TOO_LONG;
    if (must_be_shortest && replay->length != jury_length)
        return REASON_NOT_SHORTEST;
    return compare_needs_jury_path(rules) ? compare_with_jury_path(comparison) : REASON_NONE;
}

enum reason comparison_check_case(struct comparison *comparison, size_t index)
{
    struct answer_reader *reader = &comparison->reader;
    const struct jury_entry *entry = &comparison->jury->entries[index];
    const struct board *goal = &reader->cases->items[index].goal;
    enum answer_kind expected = reader_get_expected_kind(reader, index, entry->solvable);
    comparison->index = index;
    comparison->answered = comparison->beats_jury = false;
    comparison->first_difference = 0;
    comparison->mismatch = parse_answer(reader, index, expected);
    if (comparison->mismatch >= MISMATCH_TWO_KINDS)
        return REASON_CONFLICTING_ANSWERS;
    if (comparison->mismatch != MISMATCH_NONE)
        return comparison->mismatch == MISMATCH_END ? REASON_NO_OUTPUT : REASON_BAD_FORMAT;
    if (reader->kind == KIND_UNSOLVABLE)
        return entry->solvable ? REASON_IS_SOLVABLE : REASON_NONE;

    comparison->answered = reader->kind == KIND_SOLVABLE;
    bool has_path = comparison->answered && reader->has_path;
    if (!entry->solvable) {
        comparison->beats_jury = has_path && replay_reaches(&reader->replay, goal) &&
                                 reader->replay.length <= comparison->rules->unsolvable_above;
        return REASON_IS_UNSOLVABLE;
    }
    if (reader->kind != expected)
        return expected == KIND_SOLVED ? REASON_BAD_FORMAT : REASON_NOT_AT_GOAL;

    enum reason reason = REASON_NONE;
    if (has_path)
        reason = compare_path(comparison, goal, entry->length);
    else if (!compare_count_equals(comparison, entry->length))
        reason = REASON_WRONG_COUNT;
    if (reason == REASON_NONE && comparison->rules->search != REQUIRE_NO_SEARCH &&
        reader->expanded != entry->expanded)
        return REASON_WRONG_EXPANDED;
    return reason;
}
