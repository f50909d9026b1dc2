#include "reference/search_tree.h"

#include <string.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"

void search_tree_init(struct search_tree *tree, int cells, int64_t max_bytes)
{
    *tree = (struct search_tree){.cells = (size_t)cells, .max_bytes = max_bytes};
}

void search_tree_release(struct search_tree *tree)
{
    free(tree->nodes);
    free(tree->tiles);
    free(tree->slots);
    *tree = (struct search_tree){};
}

static uint8_t *get_tiles(const struct search_tree *tree, int32_t node)
{
    return tree->tiles + (size_t)node * tree->cells;
}

/* Returns the slot that holds `tiles`, or the empty slot in which to insert them. */
static int32_t *find_slot(const struct search_tree *tree, const uint8_t *tiles)
{
    uint64_t hash = 0, slot_count = 2 * (uint64_t)tree->capacity;
    for (size_t cell = 0; cell < tree->cells; cell++)
        hash = (hash + tiles[cell]) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t index = (hash >> 32) * slot_count >> 32;
    while (tree->slots[index] != NO_NODE &&
           memcmp(get_tiles(tree, tree->slots[index]), tiles, tree->cells) != 0)
        index = index + 1 < slot_count ? index + 1 : 0;
    return &tree->slots[index];
}

[[nodiscard]] static bool tree_grow(struct search_tree *tree)
{
    size_t node_bytes = sizeof *tree->nodes + tree->cells + 2 * sizeof *tree->slots;
    size_t capacity = tree->capacity ? 2 * (size_t)tree->capacity : 1024;
    capacity = MIN(capacity, (size_t)tree->max_bytes / node_bytes);
    if (capacity <= (size_t)tree->capacity || capacity > INT32_MAX)
        return false;

    struct tree_node *nodes = realloc(tree->nodes, capacity * sizeof *nodes);
    tree->nodes = nodes ? nodes : tree->nodes;
    uint8_t *tiles = realloc(tree->tiles, capacity * tree->cells);
    tree->tiles = tiles ? tiles : tree->tiles;
    int32_t *slots = realloc(tree->slots, 2 * capacity * sizeof *slots);
    tree->slots = slots ? slots : tree->slots;
    if (!nodes || !tiles || !slots)
        return false;

    tree->capacity = (int32_t)capacity;
    memset(slots, NO_NODE, 2 * capacity * sizeof *slots);
    for (int32_t node = 0; node < tree->count; node++)
        *find_slot(tree, get_tiles(tree, node)) = node;
    return true;
}

int32_t search_tree_find_or_add(struct search_tree *tree, const struct board *board)
{
    if (tree->count == tree->capacity && !tree_grow(tree))
        return NO_NODE;
    uint8_t *tiles = get_tiles(tree, tree->count);
    for (size_t cell = 0; cell < tree->cells; cell++)
        tiles[cell] = (uint8_t)board->tiles[cell];
    int32_t *slot = find_slot(tree, tiles);
    if (*slot == NO_NODE) {
        *slot = tree->count++;
        tree->nodes[*slot] = (struct tree_node){.parent = NO_NODE, .cost = UNKNOWN_COST};
    }
    return *slot;
}

[[nodiscard]] static bool add_children(struct search_tree *tree, int32_t node, struct board *board)
{
    search_tree_get_board(tree, node, board);
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        if (!board_move(board, move))
            continue;
        int32_t child = search_tree_find_or_add(tree, board);
        if (child == NO_NODE)
            return false;
        if (tree->nodes[child].cost == UNKNOWN_COST)
            tree->nodes[child].cost = tree->nodes[node].cost + 1;
        board_move(board, move_get_opposite(move));
    }
    return true;
}

bool search_tree_add_nearest(struct search_tree *tree, const struct board *root, int32_t max_depth,
                             int32_t max_count)
{
    if (search_tree_find_or_add(tree, root) == NO_NODE)
        return false;
    tree->nodes[0].cost = 0;
    CLEANUP(board_release) struct board board = {};
    board_init_copy(&board, root);
    for (int32_t node = 0; node < tree->count && tree->count < max_count; node++)
        if (tree->nodes[node].cost < max_depth && !add_children(tree, node, &board))
            return false;
    return true;
}

void search_tree_get_board(const struct search_tree *tree, int32_t node, struct board *board)
{
    const uint8_t *tiles = get_tiles(tree, node);
    for (size_t cell = 0; cell < tree->cells; cell++) {
        board->tiles[cell] = tiles[cell];
        if (tiles[cell] == 0)
            board->blank = (int)cell;
    }
}

char *search_tree_copy_path(const struct search_tree *tree, int32_t node)
{
    size_t length = 0;
    for (int32_t ancestor = node; tree->nodes[ancestor].parent != NO_NODE;
         ancestor = tree->nodes[ancestor].parent)
        length++;
    char *path = ALLOCATE(char, length + 1);
    for (int32_t ancestor = node; length > 0; ancestor = tree->nodes[ancestor].parent)
        path[--length] = MOVE_LETTERS[tree->nodes[ancestor].move];
    return path;
}
