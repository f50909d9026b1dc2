/* A finite-state machine that prunes duplicate nodes (Taylor and Korf). A move sequence is pruned
 * if a shorter one has the same effect, or an equally long one that precedes it in the move order.
 * The first shortest path contains no such sequence. */
#pragma once

#include <stdint.h>

#include "puzzle/board.h"

struct transition {
    uint16_t state;
    uint8_t step;  /* the blank's cell before the move, times MOVE_COUNT, plus the move */
    uint8_t valid; /* 0 for the padding after a state's last move */
};

struct automaton_state {
    struct transition moves[MOVE_COUNT]; /* in the move order */
};

/* For up to 16 cells. The initial state is the blank's cell. The caller frees the array. On 4x4 it
 * covers sequences of 10 moves, or 14 with `long_history`, which takes 0.2 s and 50 MB to build and
 * saves a third of a long search. The long automaton's first states are the short one's, with the
 * same indexes, so a search can switch to it at any time. */
struct automaton_state *automaton_build(int rows, int columns, const enum move order[MOVE_COUNT],
                                        bool long_history);
