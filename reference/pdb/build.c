/* While a table is built, each cohort has two sets of ranks, `closed` and `marked`:
 *
 *              marked                     not marked
 *     open     on the frontier            not reached
 *     closed   bit 1 of the value is set  it is clear
 *
 * A horizontal move takes a whole set to another cohort unchanged. A move always flips the parity
 * of a cohort, so in one round no cohort both sends and receives. */
#include "reference/pdb/build.h"

#include <endian.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/os/parallel.h"
#include "reference/pdb/huge_alloc.h"

constexpr int MAX_RANKS = 40320;
constexpr int VECTOR_WORDS = 4; /* a set's length is a multiple of this */
constexpr int MAX_WORDS = MAX_RANKS / 64 + VECTOR_WORDS;
constexpr int LOCK_COUNT = 256;
constexpr int CHUNK_COHORTS = 512; /* per work item: one cache line of the finished table */

struct builder {
    struct pdb *pdb;
    struct progress *progress;
    size_t words; /* in a set */
    uint64_t *closed;
    uint64_t *marked;
    bool *has_frontier; /* for each cohort: it may have ranks on the frontier */
    uint8_t *parity;
    uint16_t *shifted[PDB_MAX_TILES][PDB_MAX_TILES]; /* each shift, for every rank */
    pthread_mutex_t locks[LOCK_COUNT];
    int value; /* of the frontier */
    atomic_bool advanced;
};

/* The frontier of one cohort. */
struct cohort_frontier {
    uint64_t set[MAX_WORDS];
    uint16_t ranks[MAX_RANKS];
    size_t count;
};

INLINE void close_frontier(const struct builder *builder, size_t cohort,
                           struct cohort_frontier *frontier)
{
    size_t words = builder->words, count = 0;
    uint64_t *closed = builder->closed + cohort * words, *marked = builder->marked + cohort * words;
    uint64_t unmark = builder->value & 2 ? 0 : UINT64_MAX;
    for (size_t i = 0; i < words; i++) {
        uint64_t word = frontier->set[i] = marked[i] & ~closed[i];
        closed[i] |= word;
        marked[i] ^= word & unmark;
        for (; word; word &= word - 1)
            frontier->ranks[count++] = (uint16_t)(i * 64 + (size_t)__builtin_ctzll(word));
    }
    frontier->count = count;
}

/* Adjacent ranks often map to one word. Interleaving two distant streams avoids a dependency on the
 * previous store. */
INLINE void shift_frontier(const struct cohort_frontier *frontier, const uint16_t *shifted,
                           uint64_t *set)
{
    const uint16_t *ranks = frontier->ranks;
    size_t count = frontier->count;
    for (size_t i = 0; i < (count + 1) / 2; i++) {
        uint32_t low = shifted[ranks[i]], high = shifted[ranks[i + count / 2]];
        set[low / 64] |= UINT64_C(1) << low % 64;
        set[high / 64] |= UINT64_C(1) << high % 64;
    }
}

INLINE void mark_open(uint64_t *marked, const uint64_t *closed, const uint64_t *set, size_t words)
{
    typedef uint64_t vector [[gnu::vector_size(8 * VECTOR_WORDS), gnu::aligned(8), gnu::may_alias]];
    for (size_t i = 0; i < words; i += VECTOR_WORDS)
        *(vector *)&marked[i] |= *(const vector *)&set[i] & ~*(const vector *)&closed[i];
}

INLINE void expand_frontier(struct builder *builder, uint32_t cohort,
                            const struct cohort_frontier *frontier)
{
    [[gnu::uninitialized]] struct slide slides[MAX_SLIDES];
    [[gnu::uninitialized]] uint64_t shifted[MAX_WORDS];
    size_t words = builder->words;
    int count = pdb_list_slides(builder->pdb, cohort, slides);
    for (const struct slide *slide = slides; slide < slides + count; slide++) {
        if (slide->from != slide->to) {
            memset(shifted, 0, words * sizeof *shifted);
            shift_frontier(frontier, builder->shifted[slide->from][slide->to], shifted);
        }
        pthread_mutex_lock(&builder->locks[slide->cohort % LOCK_COUNT]);
        mark_open(builder->marked + slide->cohort * words, builder->closed + slide->cohort * words,
                  slide->from != slide->to ? shifted : frontier->set, words);
        builder->has_frontier[slide->cohort] = true;
        pthread_mutex_unlock(&builder->locks[slide->cohort % LOCK_COUNT]);
    }
}

CPU_CLONES static bool expand_chunk(void *context, size_t chunk, int)
{
    struct builder *builder = context;
    [[gnu::uninitialized]] struct cohort_frontier frontier;
    uint64_t entries = 0;
    for (size_t cohort = chunk * CHUNK_COHORTS;
         cohort < builder->pdb->cohort_count && cohort < (chunk + 1) * CHUNK_COHORTS; cohort++) {
        if (builder->parity[cohort] != builder->value % 2 || !builder->has_frontier[cohort])
            continue;
        builder->has_frontier[cohort] = false;
        close_frontier(builder, cohort, &frontier);
        if (frontier.count > 0)
            expand_frontier(builder, (uint32_t)cohort, &frontier);
        entries += frontier.count;
    }
    if (entries > 0)
        atomic_store(&builder->advanced, true);
    progress_advance(builder->progress, entries);
    return true;
}

/* Transposes a 64x64 bit matrix, in blocks of halving size. */
INLINE void transpose_bits(uint64_t rows[64])
{
    uint64_t low = UINT32_MAX;
#pragma GCC unroll 6
    for (int size = 32; size > 0; size /= 2) {
        for (int block = 0; block < 64; block += 2 * size) {
            for (int row = block; row < block + size; row++) {
                uint64_t differing = (rows[row] >> size ^ rows[row + size]) & low;
                rows[row] ^= differing << size;
                rows[row + size] ^= differing;
            }
        }
        low ^= low << size / 2;
    }
}

/* Turns sets of ranks into the finished table's rows of cohorts. */
CPU_CLONES static bool transpose_chunk(void *context, size_t chunk, int)
{
    const struct builder *builder = context;
    const struct pdb *pdb = builder->pdb;
    for (size_t word = 0; word < builder->words; word++) {
        for (size_t first = chunk * CHUNK_COHORTS;
             first < pdb->cohort_count && first < (chunk + 1) * CHUNK_COHORTS; first += 64) {
            [[gnu::uninitialized]] uint64_t block[64];
            for (size_t i = 0; i < 64; i++)
                block[i] = builder->marked[(first + i) * builder->words + word];
            transpose_bits(block);
            for (size_t i = 0; i < 64 && word * 64 + i < pdb->rank_count; i++) {
                uint64_t bytes = htole64(block[i]);
                memcpy(pdb->bits + (word * 64 + i) * pdb->row_bytes + first / 8, &bytes, 8);
            }
        }
    }
    return true;
}

static void builder_init(struct builder *builder)
{
    const struct pdb *pdb = builder->pdb;
    builder->has_frontier = ALLOCATE(bool, pdb->cohort_count);
    builder->parity = ALLOCATE(uint8_t, pdb->cohort_count);
    for (uint32_t cohort = 0; cohort < pdb->cohort_count; cohort++)
        builder->parity[cohort] = (uint8_t)pdb_get_parity(pdb, pdb->cohorts[cohort].cells);
    for (int from = 0; from < pdb->tile_count; from++) {
        for (int to = 0; to < pdb->tile_count; to++) {
            if (from == to || !pdb->shifts[from][to].deltas)
                continue;
            uint16_t *shifted = builder->shifted[from][to] = ALLOCATE(uint16_t, pdb->rank_count);
            for (uint32_t rank = 0; rank < pdb->rank_count; rank++)
                shifted[rank] = (uint16_t)rank_shift_apply(&pdb->shifts[from][to], rank);
        }
    }
    for (int i = 0; i < LOCK_COUNT; i++)
        pthread_mutex_init(&builder->locks[i], nullptr);
}

static void builder_release(struct builder *builder)
{
    for (int i = 0; i < LOCK_COUNT; i++)
        pthread_mutex_destroy(&builder->locks[i]);
    for (int from = 0; from < PDB_MAX_TILES; from++)
        for (int to = 0; to < PDB_MAX_TILES; to++)
            free(builder->shifted[from][to]);
    free(builder->parity);
    free(builder->has_frontier);
}

static void run_bfs(struct builder *builder, int jobs, size_t chunk_count)
{
    const struct pdb *pdb = builder->pdb;
    builder_init(builder);
    uint32_t home = pdb_get_cohort(pdb, pdb->key.cells, (uint32_t)pdb->key.blank);
    builder->marked[home * builder->words] = 1;
    builder->has_frontier[home] = true;
    do {
        (void)parallel_for(jobs, chunk_count, expand_chunk, builder);
        builder->value++;
    } while (atomic_exchange(&builder->advanced, false));
    builder_release(builder);
}

bool pdb_build(struct pdb *pdb, int jobs, struct progress *progress)
{
    struct builder builder = {.pdb = pdb, .progress = progress};
    builder.words = ((pdb->rank_count - 1) / (64 * VECTOR_WORDS) + 1) * VECTOR_WORDS;
    size_t chunk_count = (pdb->cohort_count + CHUNK_COHORTS - 1) / CHUNK_COHORTS;
    size_t bytes = pdb->row_bytes * 8 * builder.words * sizeof(uint64_t);
    builder.closed = huge_alloc(bytes);
    builder.marked = huge_alloc(bytes);
    bool allocated = builder.closed && builder.marked;
    if (pdb_count_entries(pdb) < 1000000)
        jobs = 1; /* starting threads for each round would take longer */
    if (allocated)
        run_bfs(&builder, jobs, chunk_count);
    huge_free(builder.closed, bytes);

    pdb->bits = allocated ? huge_alloc(pdb_get_size(pdb)) : nullptr;
    if (pdb->bits)
        (void)parallel_for(jobs, chunk_count, transpose_chunk, &builder);
    huge_free(builder.marked, bytes);
    return pdb->bits != nullptr;
}
