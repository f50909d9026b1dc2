/* Replays a path move by move as it is read, in bounded memory. Every path format is decoded into
 * calls of these functions, so that they alone decide whether a path is legal. */
#ifndef CHECKER_REPLAY_H
#define CHECKER_REPLAY_H

#include "puzzle/board.h"

/* All zero is a replay that has not started. */
struct replay {
    struct board board; /* it stops before an illegal move */
    long length;        /* every move counts, even after an illegal one */
    struct text kept;   /* the first moves, as MOVE_LETTERS */
    size_t max_kept;

    long illegal_step; /* the first illegal move, from 1; 0 if there is none */
    /* The illegal move. Only the member for the path's format is set. */
    enum move illegal_move;
    int illegal_tile;
    struct board illegal_board;
};

/* Also resets a replay that has been used. */
void replay_start(struct replay *replay, const struct board *start, size_t max_kept);
void replay_release(struct replay *replay);

/* One move: given by the blank's direction, by the tile that slides, or by the board after it. */
void replay_move(struct replay *replay, enum move move);
void replay_tile(struct replay *replay, int tile);
void replay_board(struct replay *replay, const int *tiles);

bool replay_reaches(const struct replay *replay, const struct board *goal);

#endif
