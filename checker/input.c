#include "checker/input.h"

#include "puzzle/manhattan.h"

NODISCARD static bool input_check_case(const struct rules *rules, const char *name,
                                       const struct puzzle_case *item, struct error *error)
{
    if (!board_is_solvable(&item->start, &item->goal))
        return rules->unsolvable ||
               fail_at(error, name, item->line, "cases.unsolvable",
                       "this board is unsolvable, but the problem promises solvable ones");
    /* Without a search, the depth is known only where the Manhattan distance is 0 or 1. */
    if (rules->min_depth > 0 &&
        manhattan_get_distance(&item->start, &item->goal) < (rules->min_depth > 1 ? 2 : 1))
        return fail_at(
            error, name, item->line, "cases.too-shallow",
            "this board needs fewer than %ld {move|moves}, which input.min_depth rules out",
            rules->min_depth);
    long max = rules->max_depth;
    if (max == NO_LIMIT && rules->unsolvable_above == NO_LIMIT)
        max = rules->max_moves;
    return max == NO_LIMIT || manhattan_get_distance(&item->start, &item->goal) <= max ||
           fail_at(error, name, item->line, "cases.too-deep",
                   "this board needs more than the %ld moves that the problem allows", max);
}

bool input_read(const struct rules *rules, enum read_mode mode, const char *name, FILE *file,
                struct case_list *cases, struct error *error)
{
    struct text bytes = TEXT_EMPTY;
    char chunk[16384];
    size_t count;
    while (bytes.length <= MAX_INPUT_BYTES && (count = fread(chunk, 1, sizeof chunk, file)) > 0)
        text_add_bytes(&bytes, chunk, count);
    bool ok;
    if (ferror(file))
        ok = fail_errno(error, "cases.cannot-read", "cannot read %s", name);
    else if (bytes.length > MAX_INPUT_BYTES)
        ok = fail_at(error, name, 0, "cases.too-large", "a test holds at most 1 GiB");
    else
        ok = cases_read(rules, mode, name, text_get_string(&bytes), bytes.length, cases, error);
    text_release(&bytes);
    for (size_t i = 0; ok && i < cases->count; i++)
        ok = input_check_case(rules, name, &cases->items[i], error);
    return ok;
}
