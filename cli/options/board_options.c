#include "cli/options/board_options.h"

#include <string.h>

#include "cli/command.h"
#include "common/text/choice.h"

/* Offset, so that these keys cannot equal those of the parent parser. */
enum { OPTION_SIZE = FIRST_LONG_OPTION + 1000, OPTION_GOAL };

static const char *const goal_names[] = {"ordered", "blank-first", "snail", nullptr};

static bool lists_tiles(const char *goal)
{
    return goal && choice_find(goal_names, goal) < 0;
}

/* A goal made only of letters was meant as a name, so an unknown one is an error. */
[[nodiscard]] static bool check_goal_name(const char *goal, struct error *error)
{
    int kind;
    size_t letters = strspn(goal, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_ ");
    if (goal[letters] || choice_parse(goal_names, goal, "goal", &kind, error))
        return true;
    CLEANUP(message_release) struct message message = error_to_message(error);
    if (!choice_find_closest(goal_names, goal))
        message_add(&message, "usage.or-list-tiles", ", or list the tiles");
    return fail_with(error, ERROR_INPUT, &message);
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct board_options *options = state->input;
    struct error error;
    if (key == OPTION_SIZE) {
        require_option(state, "--size", shape_parse(argument, &options->size, &error), &error);
    } else if (key == OPTION_GOAL) {
        require_option(state, "--goal", check_goal_name(argument, &error), &error);
        options->goal = argument;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option option_table[] = {
    {"size", OPTION_SIZE, "RxC", 0, "The rows and columns of a board, as in 3x4", 0},
    {"goal", OPTION_GOAL, "GOAL", 0,
     "The goal: ordered (the default), blank-first, snail, or the tiles, as in 123804765", 0},
    {},
};

const struct argp board_options_argp = {.options = option_table, .parser = parse_option};

bool board_options_are_set(const struct board_options *options)
{
    return options->size.rows > 0 || options->goal;
}

[[nodiscard]] static bool make_goal(const char *text, struct shape shape, struct board *goal,
                                    struct error *error)
{
    if (lists_tiles(text))
        return board_parse(text, shape, goal, error) || fail_within(error, "--goal");
    if (shape.rows == 0)
        shape = (struct shape){3, 3};
    board_init_goal(goal, shape.rows, shape.columns,
                    text ? (enum goal_kind)choice_find(goal_names, text) : GOAL_ORDERED);
    return true;
}

bool board_options_init_goal(const struct board_options *options, struct board *goal,
                             struct error *error)
{
    return make_goal(options->goal, options->size, goal, error);
}

bool board_options_load(const struct board_options *options, const char *path,
                        struct board_list *boards, struct error *error)
{
    /* If the goal's tiles show a size, the boards have that size. A goal that fits several sizes,
     * such as 123450, or that is wrong, is parsed again once the boards are read. */
    struct shape shape = options->size;
    struct board goal;
    if (lists_tiles(options->goal) && board_parse(options->goal, shape, &goal, error)) {
        shape = (struct shape){goal.rows, goal.columns};
        board_release(&goal);
    }
    return board_list_load(boards, path, shape, error);
}

bool board_options_init_goal_for(const struct board_options *options, const struct board *board,
                                 struct board *goal, struct error *error)
{
    return make_goal(options->goal, (struct shape){board->rows, board->columns}, goal, error);
}
