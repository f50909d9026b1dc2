#include "reference/pdb/pdb_cache.h"

#include <math.h>
#include <pthread.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/text/units.h"
#include "reference/available_memory.h"
#include "reference/pdb/build.h"
#include "reference/pdb/pdb_file.h"

/* The entries that are built, or checked in the cache, in the time of one node. */
constexpr int BUILT_PER_NODE = 4;
constexpr int LOADED_PER_NODE = 1000;
/* A smaller table is built as fast as it is loaded. */
constexpr int MIN_STORED_BYTES = 32 * KIB;
/* For the rest of the program, beside the large tables. */
constexpr int RESERVED_BYTES = 100 * MIB;
constexpr int AUTOMATON_COUNT =
    2 * 256; /* short or long, and two bits for each move of the order */
constexpr int MAX_ROWS = PDB_MAX_CELLS / 2; /* of a goal_shape */
constexpr int MAX_COLUMNS = PDB_MAX_CELLS / 4;
constexpr int MAX_TIER_PDBS = VIEWS * PDBS_PER_VIEW;

/* The distinct patterns of one tier. */
struct tier_tables {
    struct pdb *pdbs[MAX_TIER_PDBS];
    int count;
    struct pdb_heuristic heuristic;
    atomic_bool ready;
};

struct shape_tables {
    struct goal_shape shape;
    struct tier_tables tiers[TIERS];
    _Atomic(struct automaton_state *) automata[AUTOMATON_COUNT];
    atomic_uint_fast64_t nodes;
    atomic_uint_fast64_t boards;
    _Atomic double large_cost; /* of the large tables, in nodes */
};

struct pdb_cache {
    pthread_mutex_t lock; /* held while building; finished tables are read without it */
    _Atomic(struct shape_tables *) shapes[MAX_ROWS * MAX_COLUMNS * PDB_MAX_CELLS];
};

struct pdb_cache *pdb_cache_create(void)
{
    struct pdb_cache *cache = ALLOCATE(struct pdb_cache, 1);
    pthread_mutex_init(&cache->lock, nullptr);
    return cache;
}

static void tables_release(struct tier_tables *tables)
{
    while (tables->count > 0)
        pdb_destroy(tables->pdbs[--tables->count]);
}

void pdb_cache_destroy(struct pdb_cache *cache)
{
    for (size_t i = 0; i < COUNT_OF(cache->shapes); i++) {
        struct shape_tables *shape_tables = cache->shapes[i];
        for (int tier = 0; shape_tables && tier < TIERS; tier++)
            tables_release(&shape_tables->tiers[tier]);
        for (int code = 0; shape_tables && code < AUTOMATON_COUNT; code++)
            free(shape_tables->automata[code]);
        free(shape_tables);
    }
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* Returns the cost, in nodes, of loading or building the large tables. Their entries are estimated,
 * since counting them would take longer than solving a shallow board. */
static double estimate_large_tier_cost(struct goal_shape shape)
{
    double large_cost = 0;
    bool symmetric = shape.rows == shape.columns && shape.blank % (shape.columns + 1) == 0;
    for (int view = 0; view < (symmetric ? 1 : VIEWS); view++) {
        struct pdb_key keys[PDBS_PER_VIEW];
        for (int i = partition_list_keys(shape, TIER_LARGE, view, keys) - 1; i >= 0; i--) {
            double entries = 2.7; /* regions for each placement */
            for (int tile = 0; tile < __builtin_popcount(keys[i].cells); tile++)
                entries *= shape.rows * shape.columns - tile;
            large_cost += entries / (pdb_file_exists(&keys[i]) ? LOADED_PER_NODE : BUILT_PER_NODE);
        }
    }
    return large_cost > 0 ? large_cost : INFINITY;
}

static struct shape_tables *get_shape_tables(struct pdb_cache *cache, struct goal_shape shape)
{
    int size = (shape.rows - 1) * MAX_COLUMNS + shape.columns - 1;
    _Atomic(struct shape_tables *) *slot = &cache->shapes[size * PDB_MAX_CELLS + shape.blank];
    if (!*slot) {
        pthread_mutex_lock(&cache->lock);
        if (!*slot) {
            struct shape_tables *shape_tables = ALLOCATE(struct shape_tables, 1);
            shape_tables->shape = shape;
            shape_tables->large_cost = estimate_large_tier_cost(shape);
            *slot = shape_tables;
        }
        pthread_mutex_unlock(&cache->lock);
    }
    return *slot;
}

static struct pdb *tables_add(struct tier_tables *tables, struct pdb_key key)
{
    for (int i = 0; i < tables->count; i++) {
        const struct pdb_key *known = &tables->pdbs[i]->key;
        if (known->rows == key.rows && known->blank == key.blank && known->cells == key.cells)
            return tables->pdbs[i];
    }
    return tables->pdbs[tables->count++] = pdb_create(key);
}

static void tables_plan(struct tier_tables *tables, struct goal_shape shape, enum tier tier)
{
    pdb_heuristic_init(&tables->heuristic, shape, tier);
    for (int view = 0; view < VIEWS; view++) {
        struct pdb_key keys[PDBS_PER_VIEW];
        for (int i = partition_list_keys(shape, tier, view, keys) - 1; i >= 0; i--)
            tables->heuristic.pdbs[view][i] = tables_add(tables, keys[i]);
    }
}

static bool is_stored(const struct pdb *pdb)
{
    return pdb_get_size(pdb) >= MIN_STORED_BYTES;
}

/* Returns the peak memory use while the tables are loaded, or built in order if `building`. */
static int64_t estimate_peak_bytes(const struct tier_tables *tables, bool building)
{
    int64_t total = 0, peak = 0;
    for (int i = 0; i < tables->count; i++) {
        int64_t bytes = (int64_t)pdb_get_size(tables->pdbs[i]);
        total += bytes;
        peak = MAX(peak, total + (building && !tables->pdbs[i]->bits ? bytes : 0));
    }
    return peak + RESERVED_BYTES;
}

[[nodiscard]] static bool check_memory(const struct tier_tables *tables, bool building,
                                       struct error *error)
{
    int64_t needed = estimate_peak_bytes(tables, building), available = get_available_memory();
    return needed <= available || fail(error, ERROR_INTERNAL, "solver.large-tables-need-memory",
                                       "the large tables need %s of memory, and there is %s",
                                       format_size(needed).text, format_size(available).text);
}

/* Returns the number of entries that remain to be built. */
static uint64_t tables_load(struct tier_tables *tables, int jobs)
{
    uint64_t missing = 0;
    for (int i = 0; i < tables->count; i++)
        if (!is_stored(tables->pdbs[i]) || !pdb_file_load(tables->pdbs[i], jobs))
            missing += pdb_count_entries(tables->pdbs[i]);
    return missing;
}

/* A table that cannot be saved is still of use, so that is an error only if it `must_save`. */
[[nodiscard]] static bool tables_build(struct tier_tables *tables, uint64_t entries, int jobs,
                                       bool must_save, struct error *error)
{
    CLEANUP(progress_finish) struct progress progress = {};
    progress_start(&progress, translate("progress.building-tables", "building tables"), entries);
    for (int i = 0; i < tables->count; i++) {
        struct pdb *pdb = tables->pdbs[i];
        if (pdb->bits)
            continue;
        if (!pdb_build(pdb, jobs, &progress))
            return fail(error, ERROR_INTERNAL, "solver.build-out-of-memory",
                        "not enough memory to build the tables");
        if (is_stored(pdb) && !pdb_file_save(pdb, jobs, error) && must_save)
            return false;
    }
    return true;
}

/* The caller holds cache->lock. */
[[nodiscard]] static bool prepare_tier(struct shape_tables *shape_tables, enum tier tier, int jobs,
                                       bool must_save, struct error *error)
{
    struct tier_tables *tables = &shape_tables->tiers[tier];
    if (tables->ready)
        return true;
    tables_plan(tables, shape_tables->shape, tier);
    bool ok = tier == TIER_SMALL || tables->count == 0 || check_memory(tables, false, error);
    uint64_t missing = ok ? tables_load(tables, jobs) : 0;
    if (missing > 0)
        ok = (tier == TIER_SMALL ||
              (pdb_file_check_directory(error) && check_memory(tables, true, error))) &&
             tables_build(tables, missing, jobs, must_save, error);
    if (!ok)
        tables_release(tables);
    tables->ready = tables->count > 0;
    return ok;
}

const struct pdb_heuristic *pdb_cache_get_small(struct pdb_cache *cache, struct goal_shape shape,
                                                int jobs)
{
    struct shape_tables *shape_tables = get_shape_tables(cache, shape);
    struct tier_tables *small = &shape_tables->tiers[TIER_SMALL];
    if (!small->ready) {
        struct error ignored;
        pthread_mutex_lock(&cache->lock);
        (void)prepare_tier(shape_tables, TIER_SMALL, jobs, false, &ignored);
        pthread_mutex_unlock(&cache->lock);
    }
    return small->ready ? &small->heuristic : nullptr;
}

/* Returns the nodes generated so far plus those expected. Past work counts, since it predicts later
 * calls. The mean per board is damped, as one board may be 100 times harder than the others. */
static double update_total_work(struct shape_tables *shape_tables, const struct work_estimate *work)
{
    double nodes = (double)(atomic_fetch_add(&shape_tables->nodes, work->nodes) + work->nodes);
    double boards = (double)(atomic_fetch_add(&shape_tables->boards, work->first) + work->first);
    double share = boards > (double)work->boards_done ? 1 : boards / (double)work->boards_done;
    return nodes + work->next_nodes +
           nodes / (boards + 16) * share * (double)work->boards_remaining;
}

const struct pdb_heuristic *pdb_cache_choose(struct pdb_cache *cache, struct goal_shape shape,
                                             const struct work_estimate *work, int jobs)
{
    struct shape_tables *shape_tables = get_shape_tables(cache, shape);
    struct tier_tables *large = &shape_tables->tiers[TIER_LARGE];
    if (!large->ready && update_total_work(shape_tables, work) >= shape_tables->large_cost) {
        struct error ignored;
        pthread_mutex_lock(&cache->lock);
        if (shape_tables->large_cost < INFINITY &&
            !prepare_tier(shape_tables, TIER_LARGE, jobs, false, &ignored))
            shape_tables->large_cost = INFINITY;
        pthread_mutex_unlock(&cache->lock);
    }
    return large->ready ? &large->heuristic : pdb_cache_get_small(cache, shape, jobs);
}

bool pdb_cache_prepare(struct pdb_cache *cache, struct goal_shape shape, int jobs,
                       struct error *error)
{
    struct shape_tables *shape_tables = get_shape_tables(cache, shape);
    pthread_mutex_lock(&cache->lock);
    bool ok = pdb_file_check_directory(error) &&
              prepare_tier(shape_tables, TIER_SMALL, jobs, true, error) &&
              prepare_tier(shape_tables, TIER_LARGE, jobs, true, error);
    pthread_mutex_unlock(&cache->lock);
    return ok;
}

const struct automaton_state *pdb_cache_get_automaton(struct pdb_cache *cache,
                                                      struct goal_shape shape,
                                                      const enum move order[MOVE_COUNT],
                                                      bool long_history)
{
    int code = long_history;
    for (int i = 0; i < MOVE_COUNT; i++)
        code = code * MOVE_COUNT + (int)order[i];
    shape.blank = 0; /* automata do not depend on the goal */
    _Atomic(struct automaton_state *) *slot = &get_shape_tables(cache, shape)->automata[code];
    if (!*slot) {
        pthread_mutex_lock(&cache->lock);
        if (!*slot)
            *slot = automaton_build(shape.rows, shape.columns, order, long_history);
        pthread_mutex_unlock(&cache->lock);
    }
    return *slot;
}
