/* A pattern database: for a few tiles, the fewest moves of those tiles that take them home, when
 * the other tiles move for free. The databases of disjoint patterns add up to a lower bound.
 *
 * An entry is a cohort, which is the set of occupied cells with the region in which they enclose
 * the blank, and the rank of the tiles' order. Knowing the region makes every move of a tile change
 * the value by exactly 1, so an entry stores only bit 1 of it (Clausecker and Reinefeld). */
#pragma once

#include <stddef.h>

#include "reference/pdb/cpu_dispatch.h"
#include "reference/permutation_rank.h"

constexpr int PDB_MAX_CELLS = 16;
constexpr int PDB_MAX_TILES = 8;

/* A set of cells is a bit mask. */
struct pdb_key {
    int rows;
    int columns;
    int blank;      /* its cell in the goal */
    uint32_t cells; /* the tiles' cells in the goal */
};

struct cohort {
    uint16_t cells;
    uint16_t region;
};

struct pdb {
    struct pdb_key key;
    int tile_count;
    uint32_t rank_count;
    uint32_t cohort_count;
    struct cohort *cohorts;
    uint64_t *placements; /* see pdb_get_placement */
    struct rank_shift shifts[PDB_MAX_TILES][PDB_MAX_TILES];

    /* A row for each rank, with a bit for each cohort. Cohorts with the same number of tiles in
     * each row of the board lie together, so a horizontal move stays within a few cache lines. */
    uint8_t *bits; /* nullptr until it is built or loaded */
    size_t row_bytes;
};

/* Leaves `bits` null: see pdb_build and pdb_file_load. */
struct pdb *pdb_create(struct pdb_key key);
void pdb_destroy(struct pdb *pdb);

static inline size_t pdb_get_size(const struct pdb *pdb)
{
    return pdb->rank_count * pdb->row_bytes;
}

/* A placement holds the index of its first cohort in the top 16 bits, and for each free cell 3
 * bits: the offset of the cohort that has the blank there. Bit 0 of `cells` follows from the tile
 * count, so the index omits it, which keeps the array within the L2 cache. */
INLINE uint64_t *pdb_get_placement(const struct pdb *pdb, uint32_t cells)
{
    return &pdb->placements[cells / 2];
}

INLINE uint32_t pdb_get_cohort(const struct pdb *pdb, uint32_t cells, uint32_t blank)
{
    uint64_t placement = *pdb_get_placement(pdb, cells);
    return (uint32_t)((placement >> 3 * PDB_MAX_CELLS) + (placement >> 3 * blank & 7));
}

/* The byte that holds an entry, as its bit `cohort % 8`. */
INLINE const uint8_t *pdb_get_byte(const struct pdb *pdb, uint32_t cohort, uint32_t rank)
{
    return pdb->bits + rank * pdb->row_bytes + cohort / 8;
}

/* A move of a pattern tile: the resulting cohort, and the tile's old and new index in the order. */
struct slide {
    uint16_t cohort;
    uint8_t from;
    uint8_t to;
};

constexpr int MAX_SLIDES = 24; /* the inner edges of a 4x4 board */

/* Lists the moves out of a cohort and returns their number. */
int pdb_list_slides(const struct pdb *pdb, uint32_t cohort, struct slide slides[MAX_SLIDES]);
/* The parity of the value, which the cells alone decide. */
int pdb_get_parity(const struct pdb *pdb, uint32_t cells);
/* Returns an entry's full value, by following decreasing values to the goal. */
int pdb_lookup(const struct pdb *pdb, uint32_t cohort, uint32_t rank);
