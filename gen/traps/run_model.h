/* Runs a search model on a solvable board of up to BOARD64_MAX_CELLS cells. */
#pragma once

#include "gen/traps/search_model.h"
#include "gen/traps/visited_map.h"

constexpr int MAX_MODEL_PATH_LENGTH = 1000;

enum model_outcome {
    MODEL_SOLVED,
    MODEL_NO_SOLUTION, /* the program would say that there is no solution */
    MODEL_UNDECIDED    /* the budget ran out, so the program's answer is unknown */
};

struct model_result {
    enum model_outcome outcome;
    long expanded;
    long length;
    char path[MAX_MODEL_PATH_LENGTH + 1];
};

/* Memory that one thread reuses from run to run. All zero is ready. */
struct search_scratch {
    struct visited_map visited;
    struct model_node *nodes;
    size_t node_capacity;
    struct model_heap_entry *heap;
    size_t heap_capacity;
    long expanded; /* of all runs so far */
};

void search_scratch_release(struct search_scratch *scratch);

/* Stops undecided after `budget` expansions. */
void run_model(struct search_scratch *scratch, const struct search_model *search_model,
               const struct board *start, const struct board *goal, long budget,
               struct model_result *result);

/* The arguments of run_best_first and run_deepening. */
struct model_run {
    struct search_scratch *scratch;
    const struct search_model *search_model;
    struct model_tables tables;
    uint64_t start;
    long budget;
    struct model_result *result;
};

void run_best_first(const struct model_run *run);
void run_deepening(const struct model_run *run);
