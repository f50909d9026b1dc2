#include "reference/pdb/pdb_heuristic.h"

void pdb_heuristic_init(struct pdb_heuristic *heuristic, struct goal_shape shape, enum tier tier)
{
    *heuristic = (struct pdb_heuristic){.shape = shape, .tier = tier};
    for (int blank = 0; blank < shape.rows * shape.columns; blank++) {
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            int tile = cell_get_neighbour(shape.rows, shape.columns, blank, move);
            if (tile < 0)
                continue;
            int from[VIEWS] = {tile, shape_transpose(shape, tile)};
            int to[VIEWS] = {blank, shape_transpose(shape, blank)};
            struct pdb_step *step = &heuristic->steps[blank * MOVE_COUNT + (int)move];
            step->view = move == MOVE_LEFT || move == MOVE_RIGHT;
            for (int i = 0; i < VIEWS; i++) {
                step->from[i] = (uint8_t)from[step->view ^ i];
                step->both[i] = (uint16_t)(1 << from[step->view ^ i] | 1 << to[step->view ^ i]);
            }
            step->before_from = (uint16_t)((1 << from[step->view]) - 1);
            step->before_to = (uint16_t)((1 << to[step->view]) - 1);
        }
    }
}

static void set_pdb_entry(struct node_view *view, int index, const struct pdb *pdb,
                          const struct standard_board *position)
{
    uint8_t order[PDB_MAX_TILES] = {};
    uint32_t homes = pdb->key.cells, cells = 0;
    for (int cell = 0, count = 0; count < pdb->tile_count; cell++) {
        uint32_t home = 1u << position->home[cell];
        if (homes & home) {
            cells |= 1u << cell;
            order[count++] = (uint8_t)__builtin_popcount(homes & (home - 1));
        }
    }
    uint32_t cohort = pdb_get_cohort(pdb, cells, (uint32_t)position->blank);
    view->cells[index] = (uint16_t)cells;
    view->rank[index] = (uint16_t)permutation_rank(order, pdb->tile_count);
    view->value[index] = (uint8_t)pdb_lookup(pdb, cohort, view->rank[index]);
    view->estimate += view->value[index];
}

struct pdb_node pdb_heuristic_make_root(const struct pdb_heuristic *heuristic,
                                        const struct standard_board *position)
{
    struct goal_shape shape = heuristic->shape;
    struct standard_board seen[VIEWS] = {*position,
                                         {.blank = shape_transpose(shape, position->blank)}};
    for (int cell = 0; cell < shape.rows * shape.columns; cell++)
        seen[1].home[shape_transpose(shape, cell)] =
            (uint8_t)shape_transpose(shape, position->home[cell]);
    struct pdb_node root = {.state = (uint16_t)position->blank};
    for (int view = 0; view < VIEWS; view++)
        for (int i = 0; i < PDBS_PER_VIEW && heuristic->pdbs[view][i]; i++)
            set_pdb_entry(&root.views[view], i, heuristic->pdbs[view][i], &seen[view]);
    return root;
}

/* Expansion dominates the solver's time, and most of its reads miss the cache. So it runs in short
 * branch-free stages over all children, each prefetching for the next, so that the misses
 * overlap. */

/* What a move does to the one pattern that it touches in one view. */
struct lookup {
    const struct pdb *pdb;
    const uint8_t *byte;
    uint16_t cells;
    uint16_t rank;
    uint8_t view;
    uint8_t index; /* of the pattern in the view */
    uint8_t blank;
    uint8_t bit;
};

struct child {
    struct lookup vertical;
    struct lookup horizontal;
    const uint32_t *rank_change; /* in the vertical view */
    struct pdb_node *destination;
    int8_t changes[VIEWS]; /* of the two values */
};

struct child_move {
    struct transition transition;
    uint32_t parent;
};

INLINE size_t list_child_moves(const struct automaton_state *automaton,
                               const struct pdb_node *nodes, size_t first, size_t count,
                               struct child_move *moves)
{
    struct child_move *end = moves;
    for (size_t parent = first; parent < first + count; parent++) {
        struct automaton_state state = automaton[nodes[parent].state];
#pragma GCC unroll 4
        for (int i = 0; i < MOVE_COUNT; i++) {
            *end = (struct child_move){state.moves[i], (uint32_t)parent};
            end += state.moves[i].valid;
        }
    }
    return (size_t)(end - moves);
}

INLINE void start_lookup(const struct pdb_heuristic *heuristic, const struct pdb_node *parent,
                         const struct pdb_step *step, bool horizontal, struct lookup *lookup)
{
    size_t view = step->view ^ horizontal;
    const struct node_view *seen = &parent->views[view];
    uint32_t from = step->from[horizontal];
    size_t index = (seen->cells[1] >> from & 1u) + 2 * (seen->cells[2] >> from & 1u);
    lookup->pdb = heuristic->pdbs[view][index];
    lookup->cells = seen->cells[index] ^ step->both[horizontal];
    lookup->rank = seen->rank[index];
    lookup->view = (uint8_t)view;
    lookup->index = (uint8_t)index;
    lookup->blank = (uint8_t)from;
    __builtin_prefetch(pdb_get_placement(lookup->pdb, lookup->cells));
}

INLINE void move_tile(const struct pdb_heuristic *heuristic, const struct pdb_node *parent,
                      const struct pdb_step *step, struct child *child)
{
    start_lookup(heuristic, parent, step, false, &child->vertical);
    const struct lookup *moved = &child->vertical;
    int from = __builtin_popcount((moved->cells ^ step->both[0]) & step->before_from);
    int to = __builtin_popcount(moved->cells & step->before_to);
    child->rank_change = rank_shift_find_delta(&moved->pdb->shifts[from][to], moved->rank);
    __builtin_prefetch(child->rank_change);
    start_lookup(heuristic, parent, step, true, &child->horizontal);
}

INLINE void locate_entry(struct lookup *lookup)
{
    uint32_t cohort = pdb_get_cohort(lookup->pdb, lookup->cells, lookup->blank);
    lookup->byte = pdb_get_byte(lookup->pdb, cohort, lookup->rank);
    lookup->bit = cohort % 8;
    __builtin_prefetch(lookup->byte, 0, 2); /* into L2: they would overflow L1 */
}

/* Sets the change to 1 or -1, and returns the view's new estimate. The two values next to the
 * parent's differ in the bit that the table holds. */
INLINE int read_entry(const struct pdb_node *parent, const struct lookup *lookup, int8_t *change)
{
    const struct node_view *seen = &parent->views[lookup->view];
    int above = seen->value[lookup->index] + 1, estimate = seen->estimate;
    int step = 1 - 2 * ((above >> 1 ^ *lookup->byte >> lookup->bit) & 1);
    *change = (int8_t)step;
    return estimate + step;
}

INLINE void write_view(struct pdb_node *node, const struct pdb_node *parent, struct lookup lookup,
                       int change)
{
    const struct node_view *from = &parent->views[lookup.view];
    struct node_view *to = &node->views[lookup.view];
    uint8_t value = (uint8_t)(from->value[lookup.index] + change);
    uint8_t estimate = (uint8_t)(from->estimate + change);
    *to = *from;
    to->cells[lookup.index] = lookup.cells;
    to->rank[lookup.index] = lookup.rank;
    to->value[lookup.index] = value;
    to->estimate = estimate;
}

INLINE void write_node(const struct child *child, const struct pdb_node *parent,
                       struct child_move move)
{
    struct pdb_node *node = child->destination;
    write_view(node, parent, child->vertical, child->changes[0]);
    write_view(node, parent, child->horizontal, child->changes[1]);
    node->state = move.transition.state;
    node->origin = (uint16_t)(move.parent * MOVE_COUNT + move.transition.step % MOVE_COUNT);
}

CPU_CLONES void pdb_heuristic_expand(struct expansion *expansion,
                                     const struct pdb_node *restrict nodes, size_t first,
                                     size_t count, int remaining)
{
    const struct pdb_heuristic *heuristic = expansion->heuristic;
    [[gnu::uninitialized]] struct child_move moves[BLOCK_NODES * MOVE_COUNT];
    [[gnu::uninitialized]] struct child children[BLOCK_NODES * MOVE_COUNT];
    size_t total = list_child_moves(expansion->automaton, nodes, first, count, moves);

    for (size_t i = 0; i < total; i++)
        move_tile(heuristic, &nodes[moves[i].parent], &heuristic->steps[moves[i].transition.step],
                  &children[i]);

    for (struct child *child = children; child < children + total; child++) {
        child->vertical.rank = (uint16_t)(child->vertical.rank + *child->rank_change);
        locate_entry(&child->vertical);
        locate_entry(&child->horizontal);
    }

    struct pdb_node *kept = expansion->kept, *pruned = expansion->pruned;
    for (size_t i = 0; i < total; i++) {
        const struct pdb_node *parent = &nodes[moves[i].parent];
        struct child *child = &children[i];
        size_t keep = (read_entry(parent, &child->vertical, &child->changes[0]) < remaining) &
                      (read_entry(parent, &child->horizontal, &child->changes[1]) < remaining);
        child->destination = (struct pdb_node *[]){pruned, kept}[keep];
        __builtin_prefetch(&expansion->automaton[keep * moves[i].transition.state]);
        kept += keep;
        pruned += 1 - keep;
    }
    expansion->kept_count = (size_t)(kept - expansion->kept);
    expansion->pruned_count = (size_t)(pruned - expansion->pruned);

    for (size_t i = 0; i < total; i++)
        write_node(&children[i], &nodes[moves[i].parent], moves[i]);
}
