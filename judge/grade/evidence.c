#include "judge/grade/evidence.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/unicode.h"
#include "judge/problem/jury.h"

constexpr int MAX_EXCERPT_BYTES = 2000;
constexpr int MAX_REPLAY_CELLS = 2500;

static char *copy_excerpt(const struct text *text)
{
    size_t length = text->length <= MAX_EXCERPT_BYTES
                        ? text->length
                        : utf8_trim_partial(text->data, MAX_EXCERPT_BYTES);
    struct text clean = {};
    text_add_utf8(&clean, text->data, length);
    if (length < text->length)
        text_add(&clean, "...");
    return text_take(&clean);
}

/* Keeps the end of standard error, where a runtime reports why it stopped. */
static char *copy_tail(const struct text *errors)
{
    size_t skipped = errors->length > MAX_EXCERPT_BYTES ? errors->length - MAX_EXCERPT_BYTES : 0;
    skipped = utf8_trim_partial(errors->data, skipped);
    struct text clean = {};
    if (skipped)
        text_add(&clean, "...");
    text_add_utf8(&clean, text_get_string(errors) + skipped, errors->length - skipped);
    return text_take(&clean);
}

/* Returns the arguments as a command line, or nullptr if there are none. */
static char *format_arguments(const struct strings *arguments)
{
    CLEANUP(text_release) struct text line = {};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        const char *quote = !*argument || strpbrk(argument, " \t\n") ? "'" : "";
        text_printf(&line, "%s%s%s%s", i ? " " : "", quote, argument, quote);
    }
    return arguments->count ? copy_excerpt(&line) : nullptr;
}

struct evidence *evidence_create(const struct test *test, const struct strings *arguments,
                                 const struct text *output, const struct text *errors)
{
    struct evidence *evidence = ALLOCATE(struct evidence, 1);
    evidence->input = copy_excerpt(&test->input);
    evidence->arguments = format_arguments(arguments);
    evidence->output = copy_excerpt(output);
    evidence->answer = copy_excerpt(&test->answer);
    evidence->errors = copy_tail(errors);
    return evidence;
}

static bool is_path_complete(const char *path, long length)
{
    return (long)strlen(path) >= length;
}

void evidence_add_replay(struct evidence *evidence, const struct rules *rules,
                         const struct case_list *cases, const struct check_result *check,
                         struct distances *distances)
{
    if (check->case_number == 0)
        return;
    const struct puzzle_case *item = &cases->items[check->case_number - 1];
    int cells = board_count_cells(&item->start);
    if (cells > MAX_REPLAY_CELLS)
        return;
    struct replay_record *replay = &evidence->replay;
    board_init_copy(&replay->start, &item->start);
    board_init_copy(&replay->goal, &item->goal);
    replay->tile_names = rules->tile_names[0] ? string_copy(rules->tile_names) : nullptr;
    replay->moves = string_copy(check->path);
    /* A short path can also be incomplete: it ends at a tile or a board that no move reaches. */
    replay->too_long = check->reason == REASON_TOO_LONG;
    replay->max_moves = rules->max_moves;
    replay->cut = check->path && !is_path_complete(check->path, check->length) &&
                  is_path_complete(check->path, MAX_KEPT_MOVES);
    replay->by_tile = rules->path == PATH_TILES || rules->path == PATH_BOARDS;
    for (enum move move = MOVE_UP; rules->path == PATH_WORDS && move <= MOVE_RIGHT; move++) {
        struct span word = rules_get_move_name(rules, move);
        replay->words[move] = string_printf("%.*s", (int)word.length, word.text);
    }
    if (check->jury_path && is_path_complete(check->jury_path, check->jury_length)) {
        replay->solution = string_copy(check->jury_path);
        replay->shortest = rules->search != REQUIRE_DFS &&
                           (rules->accept != ACCEPT_ANY || cells <= JURY_MAX_OPTIMAL_CELLS);
    } else if (rules->search != REQUIRE_DFS) { /* under DFS, a shortest path is wrong */
        replay->solution = distances_find_path(distances, &item->start, &item->goal);
        replay->shortest = replay->solution != nullptr;
    }
}
