/* A breadth-first search from each cell lists the move sequences that are not pruned. The states
 * are the prefixes of pruned sequences; any other sequence maps to its longest suffix that is
 * one. */
#include "reference/pdb/automaton.h"

#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"

constexpr int NONE = -1;
constexpr int MAX_SEQUENCE_LENGTH = 64;

struct sequence {
    uint64_t cells; /* four bits for each: where its tile was at the start */
    int32_t parent; /* without the last move */
    int32_t suffix; /* without the first; NONE for an empty sequence */
    int32_t extensions[MOVE_COUNT];
    int32_t state; /* or NONE */
    int blank;
};

struct sequence_list {
    int rows;
    int columns;
    struct sequence *sequences;
    int32_t count;
    int32_t *slots; /* a hash table of their indexes, plus 1 */
    uint64_t slot_count;
    int32_t state_count;
};

/* `cells` also encodes the starting cell, so `cells` and `blank` identify a sequence's effect. */
static int32_t *find_slot(const struct sequence_list *list, uint64_t cells, int blank)
{
    uint64_t hash = (cells ^ cells >> 29 ^ (uint64_t)blank) * UINT64_C(0x9e3779b97f4a7c15);
    for (uint64_t index = hash >> 40;; index++) {
        int32_t *slot = &list->slots[index & (list->slot_count - 1)];
        if (*slot == 0 || (list->sequences[*slot - 1].cells == cells &&
                           list->sequences[*slot - 1].blank == blank))
            return slot;
    }
}

/* Returns the new sequence's index, or NONE if a previous sequence has the same effect. */
static int32_t add_sequence(struct sequence_list *list, uint64_t cells, int blank, int32_t parent,
                            int32_t suffix)
{
    int32_t *slot = find_slot(list, cells, blank);
    if (*slot != 0)
        return NONE;
    list->sequences[list->count] =
        (struct sequence){cells, parent, suffix, {NONE, NONE, NONE, NONE}, NONE, blank};
    *slot = ++list->count;
    return *slot - 1;
}

static void extend_sequence(struct sequence_list *list, int32_t index, enum move move)
{
    struct sequence *sequences = list->sequences, *from = &sequences[index];
    int blank = cell_get_neighbour(list->rows, list->columns, from->blank, move);
    int32_t suffix = from->suffix == NONE ? blank : sequences[from->suffix].extensions[move];
    if (blank < 0 || suffix == NONE)
        return;
    uint64_t differing = (from->cells >> 4 * blank ^ from->cells >> 4 * from->blank) & 15;
    uint64_t cells = from->cells ^ differing << 4 * blank ^ differing << 4 * from->blank;
    from->extensions[move] = add_sequence(list, cells, blank, index, suffix);
    if (from->extensions[move] == NONE)
        for (; sequences[index].state == NONE; index = sequences[index].parent)
            sequences[index].state = list->state_count++;
}

static void write_state(const struct sequence_list *list, const struct sequence *from,
                        const enum move order[MOVE_COUNT], struct transition *transition)
{
    for (int i = 0; i < MOVE_COUNT; i++) {
        int32_t to = from->extensions[order[i]];
        if (to == NONE)
            continue;
        while (list->sequences[to].state == NONE)
            to = list->sequences[to].suffix;
        *transition++ = (struct transition){(uint16_t)list->sequences[to].state,
                                            (uint8_t)(from->blank * MOVE_COUNT + (int)order[i]), 1};
    }
}

/* Whether one more sequence can be extended. That makes at most a state for each of its moves. */
static bool has_capacity(const struct sequence_list *list, int32_t max)
{
    return list->count + MOVE_COUNT <= max && list->state_count + MAX_SEQUENCE_LENGTH <= UINT16_MAX;
}

struct automaton_state *automaton_build(int rows, int columns, const enum move order[MOVE_COUNT],
                                        bool long_history)
{
    int cells = rows * columns;
    int32_t max = (long_history ? 16 : 1) << MAX(cells, 9);
    CLEANUP(pointer_free) struct sequence *sequences = ALLOCATE(struct sequence, max);
    CLEANUP(pointer_free) int32_t *slots = ALLOCATE(int32_t, 2 * max);
    struct sequence_list list = {rows,
                                 columns,
                                 sequences,
                                 .slots = slots,
                                 .slot_count = 2 * (uint64_t)max,
                                 .state_count = cells};
    for (int cell = 0; cell < cells; cell++) {
        add_sequence(&list, UINT64_C(0xfedcba9876543210), cell, NONE, NONE);
        sequences[cell].state = cell;
    }
    for (int32_t i = 0; i < list.count && has_capacity(&list, max); i++)
        for (int move = 0; move < MOVE_COUNT; move++)
            extend_sequence(&list, i, order[move]);

    struct automaton_state *states = ALLOCATE(struct automaton_state, list.state_count);
    for (int32_t i = 0; i < list.count; i++)
        if (sequences[i].state != NONE)
            write_state(&list, &sequences[i], order, states[sequences[i].state].moves);
    return states;
}
