#include "gen/listed_boards.h"

#include <string.h>

#include "common/cleanup.h"
#include "gen/depth_limits.h"
#include "puzzle/config/listed_board.h"
#include "puzzle/manhattan.h"
#include "puzzle/tile_names.h"

static const char *const item_keys[] = {"start", "goal", "size", nullptr};

[[nodiscard]] static bool read_board(const struct rules *rules, struct config_node node,
                                     struct shape shape, struct board *board, struct error *error)
{
    const char *text = nullptr;
    if (config_is_list(node))
        return fail_config(error, node, "group.board-in-brackets",
                           "write a board without brackets, or in \"quotes\"");
    if (!config_read_text(node, &text, error))
        return false;
    if (!text)
        return fail_config(error, node, "group.missing-board",
                           "is missing; write {start: TILES, goal: TILES}");
    int tile;
    int cells =
        shape.rows > 0 ? shape.rows * shape.columns : (int)(rules->rows.min * rules->columns.min);
    if (cells > 2 && strlen(text) <= 2 &&
        (tile_name_parse(rules, cells, text, strlen(text), &tile) || string_equals(text, "0")))
        return fail_config(error, node, "group.board-is-one-tile",
                           "'%s' is one tile; commas part the boards of a list, so put spaces "
                           "between a board's tiles",
                           text);
    return listed_board_parse(rules, text, shape, board, error) || fail_within_config(error, node);
}

[[nodiscard]] static bool read_shape(const struct group *group, struct config_node size,
                                     struct shape *shape, struct error *error)
{
    const char *text = nullptr;
    *shape = (struct shape){};
    if (group->rows.min == group->rows.max && group->columns.min == group->columns.max)
        *shape = (struct shape){(int)group->rows.min, (int)group->columns.min};
    return config_read_text(size, &text, error) &&
           (!text || shape_parse(text, shape, error) || fail_within_config(error, size));
}

[[nodiscard]] static bool read_goal(const struct rules *rules, struct config_node node,
                                    const struct board *start, struct board *goal,
                                    struct error *error)
{
    if (rules->goal == GOAL_PER_CASE)
        return read_board(rules, node, (struct shape){start->rows, start->columns}, goal, error);
    if (config_is_present(node))
        return fail_config(error, node, "group.goal-needs-per-case",
                           "a board has its own goal only with board.goal: per-case");
    rules_init_goal(rules, start->rows, start->columns, goal);
    return true;
}

/* Makes the checks that need no search; the jury checks the exact depth. */
[[nodiscard]] static bool check_allowed(const struct rules *rules, struct config_node item,
                                        const struct board *start, const struct board *goal,
                                        struct error *error)
{
    if (!board_is_solvable(start, goal))
        return rules->unsolvable ||
               fail_config(error, item, "group.listed-unsolvable",
                           "this board is unsolvable, but answer.unsolvable is null");
    long limit = get_depth_limit(rules, start->rows, start->columns);
    return limit == NO_LIMIT || manhattan_get_distance(start, goal) <= limit ||
           fail_config(error, item, "group.listed-too-deep",
                       "this board needs more than the %ld moves that the rules allow", limit);
}

[[nodiscard]] static bool add_item(struct group *group, const struct rules *rules,
                                   struct config_node item, struct error *error)
{
    bool mapping = config_is_mapping(item);
    struct shape shape;
    CLEANUP(board_release) struct board start = {}, goal = {};
    if ((mapping && !config_expect_keys(item, item_keys, error)) ||
        !read_shape(group, config_get_member(item, "size"), &shape, error) ||
        !read_board(rules, mapping ? config_get_member(item, "start") : item, shape, &start, error))
        return false;
    if (!is_size_allowed(rules, start.rows, start.columns))
        return fail_config(error, item, "group.listed-size-not-allowed",
                           "the problem's `board` allows no %dx%d board", start.rows,
                           start.columns);
    if (!read_goal(rules, config_get_member(item, "goal"), &start, &goal, error) ||
        !check_allowed(rules, item, &start, &goal, error))
        return false;
    case_list_add(&group->boards, &start, &goal, item.line);
    return true;
}

bool listed_boards_read(struct group *group, const struct rules *rules, struct config_node boards,
                        struct error *error)
{
    if (!config_expect_list(boards, error))
        return false;
    if (config_count_items(boards) == 0)
        return fail_config(error, boards, "group.empty-list", "the list is empty");
    for (size_t i = 0; i < config_count_items(boards); i++)
        if (!add_item(group, rules, config_get_item(boards, i), error))
            return false;
    return true;
}
