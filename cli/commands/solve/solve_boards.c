#include "cli/commands/solve/solve_boards.h"

#include <stdio.h>

#include "common/cleanup.h"
#include "puzzle/answer.h"
#include "puzzle/explain.h"

static struct solve_options get_solve_options(const struct solve_request *request,
                                              const struct rules *rules,
                                              const struct solve_input *input)
{
    struct solve_options options;
    solve_options_init(&options);
    rules_get_move_order(rules, options.order);
    options.algorithm = request->algorithm;
    options.jobs = request->jobs;
    options.max_depth = rules->unsolvable_above;
    options.timeout_ms = request->timeout_ms;
    for (size_t i = 0; i < input->count && options.timeout_ms == NO_LIMIT; i++)
        if (board_count_cells(input->tasks[i].start) > SOLVER_EASY_CELLS)
            options.timeout_ms = DEFAULT_TIMEOUT_MS;
    if (request->fast)
        options.mode = SOLVE_ANY_PATH;
    else if (!request->show && !rules_require_path(rules))
        options.mode = SOLVE_LENGTH;
    return options;
}

bool solve_tasks(const struct solve_request *request, const struct rules *rules,
                 const struct solve_input *input, struct error *error)
{
    struct solve_options options = get_solve_options(request, rules, input);
    if (!request->show && !rules_require_path(rules) && !rules_require_count(rules) &&
        rules->unsolvable_above == NO_LIMIT) {
        for (struct task *task = input->tasks; task < input->tasks + input->count; task++)
            task->outcome =
                board_is_solvable(task->start, task->goal) ? OUTCOME_SOLVED : OUTCOME_UNSOLVABLE;
        return true;
    }
    struct solver *solver = solver_create();
    bool ok = solver_solve(solver, &options, input->tasks, input->count, error);
    solver_destroy(solver);
    for (size_t i = 0; ok && i < input->count; i++)
        ok = task_check_finished(&input->tasks[i], &options, error) ||
             fail_within(error, "%s:%ld", input->name, input->lines[i]);
    return ok;
}

static void flush_answers(struct text *answers)
{
    fwrite(text_get_string(answers), 1, answers->length, stdout);
    text_truncate(answers, 0);
}

void solve_print(const struct solve_request *request, const struct rules *rules,
                 const struct solve_input *input)
{
    CLEANUP(text_release) struct text answers = {};
    for (size_t i = 0; i < input->count; i++) {
        const struct task *task = &input->tasks[i];
        bool solved = task->outcome == OUTCOME_SOLVED;
        struct answer answer = {.case_number = (long)i + 1,
                                .start = task->start,
                                .goal = task->goal,
                                .length = solved ? task->length : ANSWER_UNSOLVABLE,
                                .path = task->path,
                                .expanded = input->expanded ? input->expanded[i] : 0};
        answer_write(rules, &answer, &answers);
        if (request->show || request->why || answers.length > BUFSIZ)
            flush_answers(&answers);
        bool too_deep =
            rules->unsolvable_above != NO_LIMIT && task->length > rules->unsolvable_above;
        if (request->show && solved && !too_deep)
            explain_path(stdout, rules, task->start, task->path);
        if (request->why && task->outcome == OUTCOME_UNSOLVABLE)
            explain_unsolvable(stdout, task->start, task->goal);
    }
    flush_answers(&answers);
}
