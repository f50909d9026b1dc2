#include "lab/boards.h"

#include "common/cleanup.h"
#include "reference/search_tree.h"

constexpr int DEPTH_TIMEOUT_MS = 10000;

bool lab_check_size(const struct board *board, struct error *error)
{
    return board_count_cells(board) <= TREE_MAX_CELLS ||
           fail(error, ERROR_INPUT, "lab.too-large",
                "the lab takes boards of up to %d cells, and %dx%d has %d", TREE_MAX_CELLS,
                board->rows, board->columns, board_count_cells(board));
}

bool lab_find_depths(struct solver *solver, const struct case_list *cases, int jobs, long *depths,
                     struct error *error)
{
    struct solve_options options;
    solve_options_init(&options);
    options.mode = SOLVE_LENGTH;
    options.jobs = jobs;
    /* One at a time, since the solver drops the rest of a batch when one board takes too long. */
    for (size_t i = 0; i < cases->count; i++) {
        struct task task = {.start = &cases->items[i].start, .goal = &cases->items[i].goal};
        bool easy = board_count_cells(task.goal) <= SOLVER_EASY_CELLS;
        options.timeout_ms = easy ? NO_LIMIT : DEPTH_TIMEOUT_MS;
        bool ok = solver_solve(solver, &options, &task, 1, error);
        depths[i] = task.outcome == OUTCOME_SOLVED ? task.length : UNKNOWN_DEPTH;
        tasks_release(&task, 1);
        if (!ok)
            return false;
    }
    return true;
}

json_t *board_to_json(const struct board *board)
{
    CLEANUP(text_release) struct text line = {};
    board_add_line(&line, board, LAB_BLANK);
    return json_from_string(line.data);
}

json_t *size_to_json(const struct board *board)
{
    return json_pack("{si si}", "rows", board->rows, "columns", board->columns);
}
