#include "gen/traps/candidate.h"

#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/fs/cache_fields.h"
#include "common/memory.h"
#include "common/version.h"
#include "gen/depth_limits.h"
#include "puzzle/rules_fields.h"

static constexpr char CACHE_KIND[] = "traps";

struct candidate *candidate_list_add(struct candidate_list *list, const struct board *start,
                                     const struct board *goal)
{
    RESERVE(struct candidate, list->items, list->capacity, list->count + 1);
    struct candidate *candidate = &list->items[list->count++];
    *candidate = (struct candidate){.depth = DEPTH_UNKNOWN};
    board_init_copy(&candidate->start, start);
    board_init_copy(&candidate->goal, goal);
    return candidate;
}

void candidate_list_add_copy(struct candidate_list *list, const struct candidate *candidate)
{
    struct candidate *copy = candidate_list_add(list, &candidate->start, &candidate->goal);
    copy->depth = candidate->depth;
    copy->path = string_copy(candidate->path);
    memcpy(copy->exposes, candidate->exposes, sizeof copy->exposes);
}

struct candidate *candidate_list_find(const struct candidate_list *list, const struct board *start,
                                      const struct board *goal)
{
    for (size_t i = 0; i < list->count; i++)
        if (board_equals(&list->items[i].start, start) && board_equals(&list->items[i].goal, goal))
            return &list->items[i];
    return nullptr;
}

static void candidate_release(struct candidate *candidate)
{
    board_release(&candidate->start);
    board_release(&candidate->goal);
    free(candidate->path);
}

void candidate_list_release(struct candidate_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        candidate_release(&list->items[i]);
    free(list->items);
    *list = (struct candidate_list){};
}

/* Sets the depth if that takes no search. */
static bool needs_search(const struct rules *rules, struct candidate *candidate)
{
    const struct board *start = &candidate->start;
    if (!board_is_solvable(start, &candidate->goal))
        candidate->depth = DEPTH_UNSOLVABLE;
    else if (board_equals(start, &candidate->goal))
        candidate->depth = 0;
    return candidate->depth != DEPTH_UNSOLVABLE &&
           depth_matters(rules, start->rows, start->columns);
}

/* Drops the boards that are deeper or shallower than the rules allow. */
[[nodiscard]] static bool drop_forbidden(struct candidate_list *list, const struct gen_context *gen,
                                         struct error *error)
{
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < list->count; i++) {
        struct candidate *candidate = &list->items[i];
        long limit = get_depth_limit(gen->rules, candidate->start.rows, candidate->start.columns);
        bool too_shallow = candidate->depth >= 0 && candidate->depth < gen->rules->min_depth;
        if (ok && candidate->depth == DEPTH_UNKNOWN)
            ok = measure_min_depth(gen->solver, gen->rules, &candidate->start, &candidate->goal,
                                   &too_shallow, error);
        if (too_shallow || (limit != NO_LIMIT && candidate->depth > limit))
            candidate_release(candidate);
        else
            list->items[kept++] = *candidate;
    }
    list->count = kept;
    return ok;
}

[[nodiscard]] static bool solve_up_to(struct candidate_list *list, const struct gen_context *gen,
                                      int jobs, long max_depth, struct error *error)
{
    CLEANUP(pointer_free) struct task *tasks = ALLOCATE(struct task, list->count);
    CLEANUP(pointer_free) size_t *indexes = ALLOCATE(size_t, list->count);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (needs_search(gen->rules, &list->items[i])) {
            indexes[count] = i;
            tasks[count++] =
                (struct task){.start = &list->items[i].start, .goal = &list->items[i].goal};
        }
    }
    struct solve_options options;
    solve_options_init(&options);
    options.jobs = jobs;
    options.max_depth = max_depth;
    options.mode = rules_require_path(gen->rules) ? SOLVE_FIRST_SHORTEST : SOLVE_LENGTH;
    rules_get_move_order(gen->rules, options.order);
    bool ok = count == 0 || solver_solve(gen->solver, &options, tasks, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = task_check_finished(&tasks[i], &options, error);
        list->items[indexes[i]].depth = tasks[i].length;
        list->items[indexes[i]].path = TAKE_POINTER(tasks[i].path);
    }
    tasks_release(tasks, count);
    return ok;
}

bool candidate_list_solve(struct candidate_list *list, const struct gen_context *gen, int jobs,
                          struct error *error)
{
    return solve_up_to(list, gen, jobs, NO_LIMIT, error) && drop_forbidden(list, gen, error);
}

bool candidate_list_solve_to_bound(struct candidate_list *list, const struct gen_context *gen,
                                   struct error *error)
{
    long above = gen->rules->unsolvable_above;
    return solve_up_to(list, gen, gen->jobs, above == NO_LIMIT ? NO_LIMIT : above + 1, error);
}

/* What a cached candidate holds before the tiles of its two boards. */
struct cached_header {
    int64_t depth;
    int32_t rows;
    int32_t columns;
    model_set exposes[MAX_MISTAKES];
};

struct digest candidate_list_make_key(const char *purpose, const struct rules *rules,
                                      struct range rows, struct range columns)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "trap candidates, format 1, tilejudge " TILEJUDGE_VERSION);
    hash_add_string(&hash, purpose);
    hash_add_number(&hash, rows.min);
    hash_add_number(&hash, rows.max);
    hash_add_number(&hash, columns.min);
    hash_add_number(&hash, columns.max);
    rules_hash_without_format(&hash, rules);
    /* Entries are in this machine's byte order, and a home directory may be shared with another. */
    hash_add(&hash, &(int){1}, sizeof(int));
    return hash_finish(&hash);
}

void candidate_list_store(const struct candidate_list *list, const struct digest *key)
{
    CLEANUP(text_release) struct text entry = {}, field = {};
    for (size_t i = 0; i < list->count; i++) {
        const struct candidate *candidate = &list->items[i];
        struct cached_header header = {
            candidate->depth, candidate->start.rows, candidate->start.columns, {}};
        size_t bytes = (size_t)board_count_cells(&candidate->start) * sizeof(int);
        memcpy(header.exposes, candidate->exposes, sizeof header.exposes);
        text_truncate(&field, 0);
        text_add_bytes(&field, &header, sizeof header);
        text_add_bytes(&field, candidate->start.tiles, bytes);
        text_add_bytes(&field, candidate->goal.tiles, bytes);
        cache_field_add(&entry, field.data, field.length);
    }
    cache_store(CACHE_KIND, key, entry.data, entry.length);
}

static void add_cached(struct candidate_list *list, const struct text *field)
{
    const struct cached_header *header = (const void *)field->data;
    const int *tiles = (const void *)(header + 1);
    CLEANUP(board_release) struct board start = {}, goal = {};
    board_init(&start, header->rows, header->columns, tiles);
    board_init(&goal, header->rows, header->columns, tiles + board_count_cells(&start));
    struct candidate *candidate = candidate_list_add(list, &start, &goal);
    candidate->depth = (long)header->depth;
    memcpy(candidate->exposes, header->exposes, sizeof candidate->exposes);
}

bool candidate_list_load(struct candidate_list *list, const struct digest *key)
{
    CLEANUP(text_release) struct text entry = {}, field = {};
    bool found = cache_load(CACHE_KIND, key, &entry);
    for (size_t offset = 0; cache_field_take(&entry, &offset, &field); text_truncate(&field, 0))
        add_cached(list, &field);
    return found;
}
