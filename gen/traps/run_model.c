#include "gen/traps/run_model.h"

#include <stdlib.h>

void search_scratch_release(struct search_scratch *scratch)
{
    visited_map_release(&scratch->visited);
    free(scratch->nodes);
    free(scratch->heap);
    *scratch = (struct search_scratch){};
}

void run_model(struct search_scratch *scratch, const struct search_model *search_model,
               const struct board *start, const struct board *goal, long budget,
               struct model_result *result)
{
    struct model_run run = {.scratch = scratch,
                            .search_model = search_model,
                            .start = board64_from_board(start),
                            .budget = budget,
                            .result = result};
    model_tables_init(&run.tables, search_model, goal);
    result->outcome = MODEL_UNDECIDED;
    result->expanded = result->length = 0;
    if (search_model->deepening)
        run_deepening(&run);
    else
        run_best_first(&run);
    result->path[result->length] = '\0';
    scratch->expanded += result->expanded;
}
