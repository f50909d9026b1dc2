/* A puzzle of six cells for the checker's oracles. It shares no code with the product: boards are
 * plain arrays, and distances are found by relaxation. */
#pragma once

constexpr int CELLS = 6;
constexpr int CODE_COUNT = 46656;
constexpr int UNREACHABLE = 99;

struct tiles {
    int cells[CELLS];
};

struct naive_puzzle {
    int columns;
    struct tiles goal;
    unsigned char distance[CODE_COUNT];
};

/* Fills in the distances, once the other members are set. */
void naive_compute_distances(struct naive_puzzle *puzzle);
/* UNREACHABLE for an unsolvable board. */
int naive_get_distance(const struct naive_puzzle *puzzle, const struct tiles *tiles);
/* `move` is 0 to 3: the blank goes up, down, left, right. False if it cannot. */
bool naive_move(const struct naive_puzzle *puzzle, struct tiles *tiles, int move);
