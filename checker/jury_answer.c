#include "checker/jury_answer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "checker/parse.h"
#include "common/memory.h"
#include "puzzle/manhattan.h"

static const struct static_message jury_bad_format =
    STATIC_MESSAGE("jury.bad-format", "the jury's answer is not in the problem's format");
static const struct static_message jury_not_unsolvable =
    STATIC_MESSAGE("jury.not-unsolvable", "the jury's answer is wrong for an unsolvable board");
static const struct static_message jury_extra_output =
    STATIC_MESSAGE("jury.extra-output", "the jury's answer goes on after the last case");

/* Fails with `text`, followed by the quoted text at the scanner. */
NODISCARD static bool jury_fail_at_text(struct scanner *scanner, struct static_message text,
                                        struct error *error)
{
    struct text quoted = TEXT_EMPTY;
    scanner_quote(scanner, &quoted);
    struct message message = MESSAGE_EMPTY;
    message_add_static(&message, text);
    fail(error, ERROR_INTERNAL, "jury.at-text", "%p: %s", NESTED(&message), quoted.data);
    message_release(&message);
    text_release(&quoted);
    return false;
}

static bool jury_count_is_possible(const struct puzzle_case *item, long count)
{
    int64_t min = manhattan_get_distance(&item->start, &item->goal);
    return count >= min && (count - min) % 2 == 0 && (min > 0 || count == 0);
}

NODISCARD static bool jury_check_path(const struct rules *rules, const struct answer_reader *reader,
                                      const struct puzzle_case *item, struct error *error)
{
    const struct replay *replay = &reader->replay;
    if (replay->illegal_step)
        return fail(error, ERROR_INTERNAL, "jury.illegal-move",
                    "move %ld of the jury's path is illegal", replay->illegal_step);
    if (!replay_reaches(replay, &item->goal))
        return fail(error, ERROR_INTERNAL, "jury.not-at-goal",
                    "the jury's path does not reach the goal");
    if (reader->count != NUMBER_ABSENT && reader->count != replay->length)
        return fail(error, ERROR_INTERNAL, "jury.wrong-count",
                    "the jury's count is not the length of its path, %ld", replay->length);
    if (rules->max_moves != NO_LIMIT && replay->length > rules->max_moves)
        return fail(error, ERROR_INTERNAL, "jury.too-long",
                    "the jury's path has %ld moves, but at most %ld are allowed", replay->length,
                    rules->max_moves);
    if (rules->accept != ACCEPT_ANY && replay->length > 0 &&
        board_equals(&item->start, &item->goal))
        return fail(error, ERROR_INTERNAL, "jury.needless-moves",
                    "the jury's path makes moves on a solved board");
    return true;
}

NODISCARD static bool jury_check_length(const struct rules *rules,
                                        const struct answer_reader *reader,
                                        const struct puzzle_case *item, long length,
                                        struct error *error)
{
    if (reader->has_count && !reader->has_path && !jury_count_is_possible(item, length))
        return fail(error, ERROR_INTERNAL, "jury.impossible-count",
                    "the jury's count, %ld, is impossible for this board", length);
    if (rules->unsolvable_above != NO_LIMIT && length > rules->unsolvable_above)
        return fail(error, ERROR_INTERNAL, "jury.above-bound",
                    "the jury's answer has %ld moves, but above %ld a board counts as unsolvable",
                    length, rules->unsolvable_above);
    bool is_shortest = !reader->has_path || rules->accept != ACCEPT_ANY;
    if (is_shortest && rules->max_depth != NO_LIMIT && length > rules->max_depth)
        return fail(error, ERROR_INTERNAL, "jury.too-deep",
                    "the test's board needs %ld moves, but at most %ld are promised", length,
                    rules->max_depth);
    return true;
}

/* Checks and stores the answer to a solvable board that the reader has just read. */
NODISCARD static bool jury_store_solution(struct jury_answer *jury, const struct rules *rules,
                                          const struct answer_reader *reader, size_t index,
                                          struct error *error)
{
    const struct puzzle_case *item = &reader->cases->items[index];
    struct jury_entry *entry = &jury->entries[index];
    entry->solvable = true;
    if (reader->kind == KIND_SOLVED) {
        entry->length = 0;
        return reader->count <= 0 || fail(error, ERROR_INTERNAL, "jury.nonzero-count",
                                          "the jury's count for a solved board is not 0");
    }
    if (reader->has_path) {
        if (!jury_check_path(rules, reader, item, error))
            return false;
        const struct text *path = &reader->replay.kept;
        entry->length = reader->replay.length;
        entry->path_offset = jury->paths.length;
        text_add_bytes(&jury->paths, text_get_string(path), path->length + 1);
    } else if (reader->has_count) {
        entry->length = reader->count;
    }
    return jury_check_length(rules, reader, item, entry->length, error);
}

NODISCARD static bool jury_read_entry(struct jury_answer *jury, const struct rules *rules,
                                      struct answer_reader *reader, size_t index,
                                      struct error *error)
{
    const struct puzzle_case *item = &reader->cases->items[index];
    struct jury_entry *entry = &jury->entries[index];
    bool solvable = board_is_solvable(&item->start, &item->goal);
    if (!solvable && !rules->unsolvable)
        return fail(error, ERROR_INTERNAL, "jury.unsolvable-test",
                    "the test's board is unsolvable, which the problem rules out");

    /* A solvable board is answered as unsolvable if it is too deep, which only the jury knows. */
    bool may_be_deep = rules->unsolvable_above != NO_LIMIT && !reader_case_is_solved(reader, index);
    enum answer_kind expected = reader_get_expected_kind(reader, index, solvable && !may_be_deep);
    size_t start = scanner_tell(reader->scanner);
    enum mismatch mismatch = parse_answer(reader, index, expected);
    entry->length = LENGTH_UNKNOWN;
    entry->expanded = reader->expanded;
    if (mismatch == MISMATCH_END)
        return fail(error, ERROR_INTERNAL, "jury.cut-short", "the jury's answer ends too early");
    if (mismatch == MISMATCH_NONE && reader->kind == KIND_UNSOLVABLE)
        return expected == KIND_UNSOLVABLE ||
               fail(error, ERROR_INTERNAL, "jury.is-solvable",
                    "the jury's answer calls a solvable board unsolvable");
    if (solvable && mismatch == MISMATCH_NONE &&
        reader->kind == reader_get_expected_kind(reader, index, true))
        return jury_store_solution(jury, rules, reader, index, error);

    if (!solvable || mismatch == MISMATCH_NONE || mismatch >= MISMATCH_NO_LINE)
        scanner_seek(reader->scanner, start);
    return jury_fail_at_text(reader->scanner, solvable ? jury_bad_format : jury_not_unsolvable,
                             error);
}

bool jury_answer_read(struct jury_answer *jury, const struct rules *rules,
                      const struct case_list *cases, struct byte_source answer, struct error *error)
{
    memset(jury, 0, sizeof *jury);
    jury->entries = ALLOCATE(struct jury_entry, cases->count);
    text_add_char(&jury->paths, '\0'); /* the path of every entry that has none */

    struct scanner scanner;
    scanner_init(&scanner, answer);
    struct answer_reader reader;
    answer_reader_init(&reader, rules, cases, &scanner);
    reader.max_kept = SIZE_MAX;
    while (jury->count < cases->count && jury_read_entry(jury, rules, &reader, jury->count, error))
        jury->count++;

    bool ok = jury->count == cases->count;
    if (!ok && rules->cases != CASES_ONE)
        error_add_context(error, "case %lu", (unsigned long)jury->count + 1);
    if (ok && scanner_peek(&scanner, 0) != EOF)
        ok = jury_fail_at_text(&scanner, jury_extra_output, error);
    if (scanner.failed)
        ok = fail(error, ERROR_INTERNAL, "jury.unreadable", "cannot read the jury's answer");
    answer_reader_release(&reader);
    scanner_release(&scanner);
    return ok;
}

void jury_answer_release(struct jury_answer *jury)
{
    free(jury->entries);
    text_release(&jury->paths);
    memset(jury, 0, sizeof *jury);
}

const char *jury_answer_get_path(const struct jury_answer *jury, size_t index)
{
    return jury->paths.data + jury->entries[index].path_offset;
}
