/* The parser for `other_text: refuse`: the output must be the templates' tokens, in order.
 *
 * Most of the work is for one difficulty. A solved board's path is empty, and spacing does not
 * count, so the word or line in its place may be the next case's path. It belongs to the solved
 * board exactly when it is a round trip, which leads from the goal to the goal. */
#include "checker/parse.h"

#include <stdlib.h>
#include <string.h>

#include "checker/parse_labelled.h"
#include "common/memory.h"

enum {
    MAX_LOOKAHEAD_LETTERS = 1 << 16,
    /* A list of this many moves can be read twice: see SCANNER_REWIND_BYTES. */
    MAX_LISTED_ROUND_TRIP = 2000
};

static int parse_peek_letter(struct answer_reader *reader, size_t offset)
{
    return path_decoder_get_move(&reader->decoder, scanner_peek(reader->scanner, offset));
}

/* A word longer than MAX_LOOKAHEAD_LETTERS cannot be read again. Replays it on every board that it
 * could belong to: the solved ones from `index` on, and the one after them. */
static void parse_pending_path(struct answer_reader *reader, size_t index)
{
    const struct puzzle_case *items = reader->cases->items + index;
    size_t count = 1, owner = 0;
    while (index + count < reader->cases->count && reader_case_is_solved(reader, index + count - 1))
        count++;
    struct replay *replays = ALLOCATE(struct replay, count);
    for (size_t i = 0; i < count; i++)
        replay_start(&replays[i], &items[i].start, reader->max_kept);
    for (int move; (move = parse_peek_letter(reader, 0)) >= 0; reader->scanner->cursor++)
        for (size_t i = 0; i < count; i++)
            replay_move(&replays[i], (enum move)move);
    while (owner + 1 < count && !replay_reaches(&replays[owner], &items[owner].goal))
        owner++;
    reader->pending = replays[owner];
    reader->pending_index = index + owner;
    for (size_t i = 0; i < count; i++)
        if (i != owner)
            replay_release(&replays[i]);
    free(replays);
}

/* Whether the word `offset` ahead is the path of the solved board `index`. */
static bool parse_has_round_trip(struct answer_reader *reader, size_t index, size_t offset)
{
    const struct board *goal = &reader->cases->items[index].goal;
    struct replay *replay = &reader->replay;
    int move;
    while ((move = parse_peek_letter(reader, offset + (size_t)replay->length)) >= 0 &&
           !replay->illegal_step && replay->length < MAX_LOOKAHEAD_LETTERS)
        replay_move(replay, (enum move)move);
    bool undecided = move >= 0 && !replay->illegal_step;
    bool round_trip =
        replay->length > 0 && replay_reaches(replay, goal) &&
        is_answer_spacing(scanner_peek(reader->scanner, offset + (size_t)replay->length));
    replay_start(replay, goal, reader->max_kept);
    if (!undecided)
        return round_trip;
    /* Under any other template, what follows a path is no path. */
    if (!rules_answer_is_bare_path(reader->rules))
        return true;
    parse_pending_path(reader, index);
    return false;
}

/* Skips spacing between a label and the letters of a path, unless that spacing ends a word whose
 * path is empty. */
static void parse_skip_space_before_letters(struct answer_reader *reader, size_t index,
                                            const struct token *path)
{
    if (!is_answer_spacing(scanner_peek(reader->scanner, 0)))
        return;
    bool is_inside_word = path[1].kind != TOKEN_END && !token_is_spacing(path + 1);
    if (is_inside_word ||
        (reader_case_is_solved(reader, index)
             ? reader->path_end == PATH_ENDS_AT_OTHER_TEXT && parse_has_round_trip(reader, index, 1)
             : parse_peek_letter(reader, 1) >= 0))
        reader->scanner->cursor++;
}

/* Reads a path of letters. Returns false if the empty path of a solved board was omitted. */
static bool parse_letters(struct answer_reader *reader, size_t index, const struct token *path)
{
    bool starts_word = path == reader->rules->solvable->tokens || token_is_spacing(path - 1);
    if (!starts_word && token_is_literal(path - 1))
        parse_skip_space_before_letters(reader, index, path);

    const struct token *next = path + 1 + token_is_spacing(path + 1);
    bool is_word = starts_word && (next->kind == TOKEN_END || next > path + 1);
    bool written = reader->pending.length == 0;
    if (written && is_word && !reader->rules->solved && reader_case_is_solved(reader, index)) {
        bool is_last = next->kind == TOKEN_END && index + 1 == reader->cases->count;
        written = is_last ? scanner_peek(reader->scanner, 0) != EOF
                          : parse_has_round_trip(reader, index, 0);
    }
    if (written) {
        struct path_limits none = {NO_LIMIT, false, false};
        path_decode(&reader->decoder, &reader->cases->items[index].start, none, &reader->replay);
        return true;
    }
    if (reader->pending.length == 0 || reader->pending_index != index)
        return false;
    replay_release(&reader->replay);
    reader->replay = reader->pending;
    memset(&reader->pending, 0, sizeof reader->pending);
    return true;
}

/* Reads a list that occupies a whole line. */
static enum mismatch parse_list_line(struct answer_reader *reader, size_t index,
                                     struct path_limits limits)
{
    const struct puzzle_case *item = &reader->cases->items[index];
    struct scanner *scanner = reader->scanner;
    scanner_skip_spacing(scanner);
    size_t line = scanner_tell(scanner);
    bool may_be_omitted = !reader->rules->solved && reader_case_is_solved(reader, index);
    if (may_be_omitted)
        limits.max_moves = MAX_LISTED_ROUND_TRIP;
    path_decode(&reader->decoder, &item->start, limits, &reader->replay);
    bool is_complete = reader->decoder.line_ended;
    if (!may_be_omitted || (is_complete && replay_reaches(&reader->replay, &item->goal)))
        return is_complete ? MISMATCH_NONE : MISMATCH_PATH;
    scanner_seek(scanner, line);
    replay_start(&reader->replay, &item->start, reader->max_kept);
    return MISMATCH_NONE;
}

/* Reads a path of words, tiles or boards, with the spacing and punctuation around it. */
static enum mismatch parse_list(struct answer_reader *reader, size_t index,
                                const struct token *path)
{
    const struct puzzle_case *item = &reader->cases->items[index];
    struct scanner *scanner = reader->scanner;
    const struct token *before = path, *after = path + 1;
    while (before > reader->rules->solvable->tokens && before[-1].around_path)
        before--;
    while (after->around_path)
        after++;
    bool ends_answer = after->kind == TOKEN_END;
    bool is_last = ends_answer && index + 1 == reader->cases->count;
    enum path_end end = is_last ? PATH_ENDS_AT_OTHER_TEXT : reader->path_end;
    struct path_limits limits = {end == PATH_ENDS_AFTER_COUNT ? reader->count : (long)NO_LIMIT,
                                 end == PATH_ENDS_WITH_LINE,
                                 ends_answer || after[-1].kind == TOKEN_LINE_BREAK};
    if (reader_is_inside_word(reader))
        return MISMATCH_TEXT;
    if (limits.one_line &&
        (before == reader->rules->solvable->tokens || before->kind == TOKEN_LINE_BREAK))
        return parse_list_line(reader, index, limits);

    enum mismatch mismatch = path_decode(&reader->decoder, &item->start, limits, &reader->replay);
    if (mismatch != MISMATCH_NONE)
        return mismatch;
    if (limits.one_line)
        return reader->decoder.line_ended ? MISMATCH_NONE : MISMATCH_PATH;
    if (!ends_answer || scanner_peek(scanner, 0) == EOF)
        return MISMATCH_NONE;
    if (!is_answer_spacing(scanner_peek_back(scanner)) && !reader->punctuation_ends_word)
        return MISMATCH_PATH;

    /* More text follows. If the path is unfinished, or nothing may follow an empty one, that text
     * was meant as a move, so report it as a bad move rather than as the end of the path. */
    const struct replay *replay = &reader->replay;
    bool is_unfinished = !replay->illegal_step && !replay_reaches(replay, &item->goal) &&
                         end != PATH_ENDS_AFTER_COUNT;
    bool is_unexpected = replay->length == 0
                             ? is_unfinished || (is_last && reader->rules->path != PATH_BOARDS)
                             : is_unfinished && (is_last || scanner_peek_back(scanner) != '\n');
    return is_unexpected ? MISMATCH_PATH : MISMATCH_NONE;
}

static bool parse_word_end(struct answer_reader *reader)
{
    int byte = scanner_peek(reader->scanner, 0);
    bool ends = reader->punctuation_ends_word
                    ? byte != EOF && !is_answer_letter(byte) && !is_answer_digit(byte)
                    : is_answer_spacing(byte);
    reader->scanner->cursor += ends;
    return ends;
}

static enum mismatch parse_number(struct answer_reader *reader, size_t index,
                                  const struct token *field)
{
    if (field->kind == TOKEN_CASE) {
        char digits[24];
        snprintf(digits, sizeof digits, "%lu", (unsigned long)index + 1);
        return reader_read_literal(reader, digits, strlen(digits)) ? MISMATCH_NONE : MISMATCH_TEXT;
    }
    long number;
    return reader_read_number(reader, &number) ? reader_store_number(reader, field->kind, number)
                                               : MISMATCH_NUMBER;
}

/* Whether an output may have spacing before `token` although the template has none: between a
 * label and its number, and between a field and Chinese text such as a unit. */
static bool parse_allows_space(const struct token *token)
{
    if (token_is_field(token))
        return token->kind != TOKEN_PATH && token_is_literal(token - 1);
    return token_is_literal(token) && token_is_field(token - 1) &&
           (unsigned char)*token->text >= 0x80;
}

static enum mismatch parse_tokens(struct answer_reader *reader, size_t index,
                                  const struct token *first)
{
    struct scanner *scanner = reader->scanner;
    enum mismatch overrun = MISMATCH_TEXT; /* reported if a word continues past its token */
    bool word_is_open = false;
    for (const struct token *token = first;; token++) {
        if (reader_skips_token(reader, token))
            continue;
        if (token->kind == TOKEN_END || token_is_spacing(token)) {
            if (word_is_open && !parse_word_end(reader))
                return overrun;
            if (token->kind == TOKEN_END)
                return MISMATCH_NONE;
            word_is_open = false;
            continue;
        }
        if (token > first && parse_allows_space(token))
            scanner_skip_spacing(scanner);

        enum mismatch mismatch = MISMATCH_NONE;
        word_is_open = true;
        if (token_is_literal(token)) {
            overrun = MISMATCH_TEXT;
            mismatch = reader_read_literal(reader, token->text, token->length) ? mismatch : overrun;
        } else if (token->kind != TOKEN_PATH) {
            overrun = token->kind == TOKEN_CASE ? MISMATCH_TEXT : MISMATCH_NUMBER;
            mismatch = parse_number(reader, index, token);
        } else {
            overrun = MISMATCH_PATH;
            replay_start(&reader->replay, &reader->cases->items[index].start, reader->max_kept);
            word_is_open =
                reader->rules->path == PATH_LETTERS && parse_letters(reader, index, token);
            if (reader->rules->path != PATH_LETTERS)
                mismatch = parse_list(reader, index, token);
        }
        if (mismatch != MISMATCH_NONE)
            return mismatch;
    }
}

static enum mismatch parse_template(struct answer_reader *reader, size_t index,
                                    enum answer_kind kind)
{
    reader->kind = kind;
    reader->count = reader->expanded = NUMBER_ABSENT;
    enum mismatch mismatch =
        parse_tokens(reader, index, answer_template_get_start(reader->templates[kind]));
    bool is_cut_short = mismatch > MISMATCH_END && mismatch <= MISMATCH_PATH &&
                        scanner_peek(reader->scanner, 0) == EOF;
    return is_cut_short ? MISMATCH_END : mismatch;
}

/* Tries a template that has no path. It leaves the scanner where it was unless the answer fits. */
static bool parse_short_template(struct answer_reader *reader, size_t index, enum answer_kind kind)
{
    size_t start = scanner_tell(reader->scanner);
    if (!reader->templates[kind] || reader->pending.length > 0)
        return false;
    if (parse_template(reader, index, kind) == MISMATCH_NONE)
        return true;
    scanner_seek(reader->scanner, start);
    return false;
}

enum mismatch parse_answer(struct answer_reader *reader, size_t index, enum answer_kind expected)
{
    if (reader->rules->ignore_other_text)
        return parse_labelled_answer(reader, index, expected);
    if (expected != KIND_SOLVABLE && parse_short_template(reader, index, expected))
        return MISMATCH_NONE;

    struct scanner *scanner = reader->scanner;
    size_t start = scanner_tell(scanner);
    bool may_be_empty = expected == KIND_SOLVABLE && reader_case_is_solved(reader, index);
    if (scanner_peek(scanner, 0) == EOF && !may_be_empty)
        return MISMATCH_END;
    enum mismatch mismatch = parse_template(reader, index, KIND_SOLVABLE);
    size_t stop = scanner_tell(scanner);
    if (mismatch == MISMATCH_NONE || mismatch >= MISMATCH_TWO_KINDS ||
        stop - start > SCANNER_REWIND_BYTES)
        return mismatch;

    /* The other templates come last, since their text may start like a path or a count. */
    scanner_seek(scanner, start);
    if (parse_short_template(reader, index, KIND_UNSOLVABLE) ||
        parse_short_template(reader, index, KIND_SOLVED))
        return MISMATCH_NONE;
    scanner_seek(scanner, stop);
    reader->kind = KIND_SOLVABLE;
    return mismatch;
}
