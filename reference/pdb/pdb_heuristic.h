/* The pattern databases of one tier for one shape, and the search's nodes, which hold no board:
 * only its entry in each database. */
#pragma once

#include <sys/param.h>

#include "reference/pdb/automaton.h"
#include "reference/pdb/partition.h"

/* The most nodes that pdb_heuristic_expand takes at a time. */
constexpr int BLOCK_NODES = 128;

struct node_view {
    uint16_t cells[PDBS_PER_VIEW];
    uint16_t rank[PDBS_PER_VIEW];
    uint8_t value[PDBS_PER_VIEW];
    uint8_t estimate; /* their sum */
};

struct pdb_node {
    struct node_view views[VIEWS];
    uint16_t state;  /* of the automaton */
    uint16_t origin; /* the parent's index in its array, times MOVE_COUNT, plus the move */
};

/* One move of the blank from one cell, in the view where it is vertical and then in the other. */
struct pdb_step {
    uint8_t view;         /* where it is vertical */
    uint8_t from[VIEWS];  /* the tile's cell */
    uint16_t both[VIEWS]; /* that cell and the blank's */
    uint16_t before_from; /* the cells before each of the two, in the vertical view */
    uint16_t before_to;
};

struct pdb_heuristic {
    struct goal_shape shape;
    enum tier tier;
    const struct pdb *pdbs[VIEWS][PDBS_PER_VIEW]; /* nullptr after a view's last */
    struct pdb_step steps[PDB_MAX_CELLS * MOVE_COUNT];
};

/* The caller then fills `pdbs`. */
void pdb_heuristic_init(struct pdb_heuristic *heuristic, struct goal_shape shape, enum tier tier);
/* `position` must be solvable. */
struct pdb_node pdb_heuristic_make_root(const struct pdb_heuristic *heuristic,
                                        const struct standard_board *position);

static inline int pdb_node_get_estimate(const struct pdb_node *node)
{
    return MAX(node->views[0].estimate, node->views[1].estimate);
}

struct expansion {
    const struct pdb_heuristic *heuristic;
    const struct automaton_state *automaton;
    struct pdb_node *kept;   /* children within the bound, in the move order */
    struct pdb_node *pruned; /* the others, whose estimate is always `remaining` + 1 */
    size_t kept_count;
    size_t pruned_count;
};

/* Generates the children of `count` nodes from nodes[first], below which `remaining` moves are
 * allowed. `kept` and `pruned` each need a capacity of `count` * MOVE_COUNT. */
void pdb_heuristic_expand(struct expansion *expansion, const struct pdb_node *nodes, size_t first,
                          size_t count, int remaining);
