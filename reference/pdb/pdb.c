#include "reference/pdb/pdb.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "reference/pdb/huge_alloc.h"

struct edge_masks {
    uint32_t left;  /* the first column */
    uint32_t right; /* the last */
    uint32_t all;
};

INLINE struct edge_masks get_edge_masks(const struct pdb_key *key)
{
    uint32_t all = (1u << key->rows * key->columns) - 1;
    uint32_t left = all / ((1u << key->columns) - 1);
    return (struct edge_masks){left, left << (key->columns - 1), all};
}

static uint32_t flood_fill(const struct pdb_key *key, uint32_t region, uint32_t open)
{
    struct edge_masks edges = get_edge_masks(key);
    for (uint32_t before = 0; region != before; region &= open) {
        before = region;
        region |= (region & ~edges.right) << 1 | (region & ~edges.left) >> 1 |
                  region << key->columns | region >> key->columns;
    }
    return region;
}

/* Encodes the number of occupied cells in each row as one digit of the result. */
INLINE uint32_t encode_row_counts(const struct pdb_key *key, uint32_t cells)
{
    int counts = 0;
    for (int row = 0; row < key->rows; row++)
        counts = counts * (key->columns + 1) +
                 __builtin_popcount(cells >> row * key->columns & ((1u << key->columns) - 1));
    return (uint32_t)counts;
}

/* Lists every set of `tiles` cells, counting-sorted by encode_row_counts. Returns their number. */
CPU_CLONES static size_t list_placements(const struct pdb_key *key, int tiles, uint16_t *placements)
{
    uint32_t all = get_edge_masks(key).all, max = encode_row_counts(key, all);
    CLEANUP(pointer_free) uint32_t *starts = ALLOCATE(uint32_t, max + 2);
    for (uint32_t cells = 0; cells <= all; cells++)
        if (__builtin_popcount(cells) == tiles)
            starts[encode_row_counts(key, cells) + 1]++;
    for (uint32_t counts = 0; counts <= max; counts++)
        starts[counts + 1] += starts[counts];
    for (uint32_t cells = 0; cells <= all; cells++)
        if (__builtin_popcount(cells) == tiles)
            placements[starts[encode_row_counts(key, cells)]++] = (uint16_t)cells;
    return starts[max];
}

static void number_cohorts(struct pdb *pdb)
{
    uint32_t all = get_edge_masks(&pdb->key).all;
    CLEANUP(pointer_free) uint16_t *sorted = ALLOCATE(uint16_t, all + 1);
    size_t count = list_placements(&pdb->key, pdb->tile_count, sorted), capacity = 0;
    pdb->placements = ALLOCATE(uint64_t, all / 2 + 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t cells = sorted[i];
        uint64_t first = pdb->cohort_count, placement = first << 3 * PDB_MAX_CELLS;
        for (uint32_t open = all & ~cells, region; open; open &= ~region) {
            region = flood_fill(&pdb->key, open & -open, open);
            for (uint32_t bits = region; bits; bits &= bits - 1)
                placement |= (pdb->cohort_count - first) << 3 * __builtin_ctz(bits);
            RESERVE(struct cohort, pdb->cohorts, capacity, pdb->cohort_count + 1);
            pdb->cohorts[pdb->cohort_count++] = (struct cohort){(uint16_t)cells, (uint16_t)region};
        }
        *pdb_get_placement(pdb, cells) = placement;
    }
}

struct pdb *pdb_create(struct pdb_key key)
{
    struct pdb *pdb = ALLOCATE(struct pdb, 1);
    pdb->key = key;
    pdb->tile_count = __builtin_popcount(key.cells);
    pdb->rank_count = permutation_count(pdb->tile_count);
    number_cohorts(pdb);
    pdb->row_bytes = (pdb->cohort_count + 63) / 64 * sizeof(uint64_t);
    for (int from = 0; from < pdb->tile_count; from++)
        for (int to = 0; to < pdb->tile_count; to++)
            if (abs(from - to) < key.columns)
                rank_shift_init(&pdb->shifts[from][to], pdb->tile_count, from, to);
    return pdb;
}

void pdb_destroy(struct pdb *pdb)
{
    for (int from = 0; from < pdb->tile_count; from++)
        for (int to = 0; to < pdb->tile_count; to++)
            rank_shift_release(&pdb->shifts[from][to]);
    huge_free(pdb->bits, pdb_get_size(pdb));
    free(pdb->placements);
    free(pdb->cohorts);
    free(pdb);
}

/* Adds the moves of the `movable` tiles, each by `step` cells. */
INLINE struct slide *add_slides(const struct pdb *pdb, uint32_t cells, uint32_t movable, int step,
                                struct slide *slide)
{
    for (movable &= cells; movable; movable &= movable - 1) {
        int from = __builtin_ctz(movable), to = from + step;
        uint32_t after = cells ^ 1u << from ^ 1u << to;
        *slide++ = (struct slide){(uint16_t)pdb_get_cohort(pdb, after, (uint32_t)from),
                                  (uint8_t)__builtin_popcount(cells & ((1u << from) - 1)),
                                  (uint8_t)__builtin_popcount(after & ((1u << to) - 1))};
    }
    return slide;
}

CPU_CLONES int pdb_list_slides(const struct pdb *pdb, uint32_t cohort,
                               struct slide slides[MAX_SLIDES])
{
    struct edge_masks edges = get_edge_masks(&pdb->key);
    int columns = pdb->key.columns;
    uint32_t cells = pdb->cohorts[cohort].cells, region = pdb->cohorts[cohort].region;
    struct slide *end = add_slides(pdb, cells, region << 1 & ~edges.left, -1, slides);
    end = add_slides(pdb, cells, region >> 1 & ~edges.right, 1, end);
    end = add_slides(pdb, cells, region << columns, -columns, end);
    end = add_slides(pdb, cells, region >> columns, columns, end);
    return (int)(end - slides);
}

int pdb_get_parity(const struct pdb *pdb, uint32_t cells)
{
    int sum = 0, columns = pdb->key.columns;
    for (uint32_t bits = cells ^ pdb->key.cells; bits; bits &= bits - 1)
        sum += __builtin_ctz(bits) / columns + __builtin_ctz(bits) % columns;
    return sum % 2;
}

static int get_bit(const struct pdb *pdb, uint32_t cohort, uint32_t rank)
{
    return *pdb_get_byte(pdb, cohort, rank) >> cohort % 8 & 1;
}

int pdb_lookup(const struct pdb *pdb, uint32_t cohort, uint32_t rank)
{
    uint32_t home = pdb_get_cohort(pdb, pdb->key.cells, (uint32_t)pdb->key.blank);
    int low_bits = 2 * get_bit(pdb, cohort, rank) + pdb_get_parity(pdb, pdb->cohorts[cohort].cells);
    int value = 0;
    for (; (cohort != home || rank != 0) && value < UINT8_MAX; value++) {
        [[gnu::uninitialized]] struct slide slides[MAX_SLIDES];
        int count = pdb_list_slides(pdb, cohort, slides);
        low_bits = (low_bits + 3) % 4;
        for (const struct slide *slide = slides; slide < slides + count; slide++) {
            uint32_t next = rank_shift_apply(&pdb->shifts[slide->from][slide->to], rank);
            if (get_bit(pdb, slide->cohort, next) == low_bits / 2) {
                cohort = slide->cohort;
                rank = next;
                break;
            }
        }
    }
    return value;
}
