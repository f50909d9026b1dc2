#include "puzzle/config/rules_config.h"

#include <stdio.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/choice.h"
#include "puzzle/characters.h"
#include "puzzle/config/answer_config.h"
#include "puzzle/config/estimate_config.h"
#include "puzzle/config/listed_board.h"
#include "puzzle/tile_names.h"
#include "puzzle/tiles.h"

constexpr int MAX_PROBLEM_SIDE = 999;

static bool has_one_size(const struct rules *rules)
{
    return rules->rows.min == rules->rows.max && rules->columns.min == rules->columns.max;
}

static long get_max_cells(const struct rules *rules)
{
    return rules->rows.max * rules->columns.max;
}

static bool contains_odd(struct range range)
{
    return range.min < range.max || range.min % 2 == 1;
}

[[nodiscard]] static bool read_blank(struct rules *rules, struct config_node node, bool named,
                                     struct error *error)
{
    const char *blank = nullptr;
    if (!config_read_text(node, &blank, error))
        return false;
    if (!blank)
        return true;
    size_t length = strlen(blank);
    if (!is_one_ascii_word(blank) || length >= sizeof rules->blank)
        return fail_config(error, node, "rules.bad-blank",
                           "write 1 to %zu ASCII characters, such as x or 0",
                           sizeof rules->blank - 1);
    int tile = 0;
    if (!named && tile_parse(blank, length, "0", &tile) && tile > 0 && tile < get_max_cells(rules))
        return fail_config(error, node, "rules.blank-is-tile", "%s is a tile; use x, 0 or %ld",
                           blank, get_max_cells(rules));
    if (named && string_equals(blank, BLANK_IS_CELLS))
        return fail_config(error, node, "rules.blank-needs-name",
                           "this value needs numbered tiles; write a name, such as X");
    memcpy(rules->blank, blank, length + 1);
    return true;
}

[[nodiscard]] static bool add_tile_name(struct rules *rules, struct config_node item,
                                        struct error *error)
{
    const char *name = "";
    if (!config_read_text(item, &name, error))
        return false;
    size_t length = 0;
    while (is_answer_letter(name[length]) || is_answer_digit(name[length]))
        length++;
    if (length == 0 || length > MAX_TILE_NAME || name[length])
        return fail_config(error, item, "rules.bad-tile-name",
                           "write 1 to %d ASCII letters and digits", MAX_TILE_NAME);
    if (string_equals(name, rules->blank))
        return fail_config(error, item, "rules.tile-is-blank",
                           "%s is the blank; list only the tiles, or change `blank`", name);
    int tile;
    if (rules->tile_names[0] && tile_name_parse(rules, 0, name, length, &tile))
        return fail_config(error, item, "rules.repeated-name", "%s is listed twice", name);
    size_t used = strlen(rules->tile_names);
    snprintf(rules->tile_names + used, sizeof rules->tile_names - used, "%s%s", used ? " " : "",
             name);
    return true;
}

[[nodiscard]] static bool read_tile_names(struct rules *rules, struct config_node list,
                                          struct error *error)
{
    if (!config_is_present(list))
        return true;
    if (!config_expect_list(list, error))
        return false;
    long expected = get_max_cells(rules) - 1;
    if (expected > MAX_NAMED_TILES)
        return fail_config(error, list, "rules.too-many-names", "at most %d tiles can have names",
                           MAX_NAMED_TILES);
    if ((long)config_count_items(list) != expected)
        return fail_config(error, list, "rules.name-count",
                           "a %ldx%ld board needs %ld names, without the blank", rules->rows.max,
                           rules->columns.max, expected);
    for (size_t i = 0; i < config_count_items(list); i++)
        if (!add_tile_name(rules, config_get_item(list, i), error))
            return false;
    return true;
}

[[nodiscard]] static bool read_goal(struct rules *rules, struct config_node node,
                                    struct error *error)
{
    static const char *const names[] = {"ordered", "blank-first", "snail", "per-case", nullptr};
    const char *text = names[GOAL_ORDERED];
    if (config_is_list(node))
        return fail_config(error, node, "rules.goal-is-list",
                           "write the tiles without brackets, or in \"quotes\"");
    if (!config_read_text(node, &text, error))
        return false;
    bool lists_tiles = rules->tile_names[0]
                           ? !choice_find_closest(names, text) && choice_find(names, text) < 0
                           : strpbrk(text, "123456789") != nullptr;
    if (!lists_tiles) {
        int kind = GOAL_ORDERED;
        if (choice_parse(names, text, "value", &kind, error)) {
            rules->goal = (enum goal_kind)kind;
            return true;
        }
        if (choice_find_closest(names, text))
            return fail_within_config(error, node);
        CLEANUP(message_release) struct message detail = error_to_message(error);
        return fail_config(error, node, "rules.unknown-goal", "%p, or list the tiles",
                           NESTED(&detail));
    }
    if (!has_one_size(rules))
        return fail_config(error, node, "rules.goal-needs-one-size",
                           "tiles fit only one size, but the board's size is a range; use ordered, "
                           "blank-first, snail or per-case");
    struct shape shape = {(int)rules->rows.max, (int)rules->columns.max};
    rules->goal = GOAL_LISTED;
    return listed_board_parse(rules, text, shape, &rules->listed_goal, error) ||
           fail_within_config(error, node);
}

[[nodiscard]] static bool read_board(struct rules *rules, struct config_node board,
                                     struct error *error)
{
    static const char *const keys[] = {"rows",  "columns", "odd_side", "blank",
                                       "tiles", "goal",    nullptr};
    struct config_node odd_side = config_get_member(board, "odd_side");
    if (!config_expect_keys(board, keys, error) ||
        !config_read_range(config_get_member(board, "rows"), MIN_BOARD_SIDE, MAX_PROBLEM_SIDE,
                           &rules->rows, error) ||
        !config_read_range(config_get_member(board, "columns"), MIN_BOARD_SIDE, MAX_PROBLEM_SIDE,
                           &rules->columns, error) ||
        !config_read_flag(odd_side, &rules->odd_side, error))
        return false;
    if (rules->odd_side && !contains_odd(rules->rows) && !contains_odd(rules->columns))
        return fail_config(error, odd_side, "rules.even-sides",
                           "both sides are even; remove this key");
    struct config_node tiles = config_get_member(board, "tiles");
    return read_blank(rules, config_get_member(board, "blank"), config_is_present(tiles), error) &&
           read_tile_names(rules, tiles, error) &&
           read_goal(rules, config_get_member(board, "goal"), error);
}

[[nodiscard]] static bool read_separator(struct rules *rules, struct config_node node,
                                         struct error *error)
{
    const char *separator = nullptr;
    if (!config_read_text(node, &separator, error))
        return false;
    if (!separator)
        return true;
    if (rules->layout != LAYOUT_LINE && rules->layout != LAYOUT_GRID)
        return fail_config(error, node, "rules.unused-separator",
                           "only the layouts line and grid have a separator");
    const char *cursor = separator + strspn(separator, " \t");
    if (*cursor && strchr(",;:|/-", *cursor) && !strchr(rules->blank, *cursor))
        cursor++;
    cursor += strspn(cursor, " \t");
    size_t length = strlen(separator);
    if (length == 0 || *cursor || length >= sizeof rules->tile_separator)
        return fail_config(
            error, node, "rules.bad-separator",
            "write spaces, a tab, or one punctuation mark of ,;:|/- that is not in the blank, as "
            "in \", \". For nothing between the tiles, use 'layout: packed'");
    memcpy(rules->tile_separator, separator, length + 1);
    return true;
}

[[nodiscard]] static bool read_input(struct rules *rules, struct config_node input,
                                     struct error *error)
{
    static const char *const keys[] = {"layout",    "separator",         "cases",
                                       "size",      "max_cases",         "min_depth",
                                       "max_depth", "blank_line_before", "blank_line_after",
                                       nullptr};
    static const char *const layouts[] = {"line",        "grid",   "packed",
                                          "packed-grid", "column", nullptr};
    static const char *const framings[] = {"one", "counted", "until-eof", "until-zeros", nullptr};
    static const char *const size_lines[] = {"none", "side", "rows-columns", nullptr};
    int layout = (int)rules->layout, framing = (int)rules->cases, size_line = (int)rules->size;
    if (!config_expect_keys(input, keys, error) ||
        !config_read_choice(config_get_member(input, "layout"), layouts, &layout, error) ||
        !config_read_choice(config_get_member(input, "cases"), framings, &framing, error) ||
        !config_read_choice(config_get_member(input, "size"), size_lines, &size_line, error))
        return false;
    rules->layout = (enum layout)layout;
    rules->cases = (enum case_framing)framing;
    rules->size = (enum size_line)size_line;
    return config_read_number(config_get_member(input, "max_cases"), 1, MAX_CASES,
                              &rules->max_cases, error) &&
           config_read_number(config_get_member(input, "max_depth"), 0, MAX_MOVES,
                              &rules->max_depth, error) &&
           config_read_flag(config_get_member(input, "blank_line_before"),
                            &rules->blank_line_before, error) &&
           config_read_flag(config_get_member(input, "blank_line_after"), &rules->blank_line_after,
                            error) &&
           config_read_number(config_get_member(input, "min_depth"), 0, MAX_MOVES,
                              &rules->min_depth, error) &&
           read_separator(rules, config_get_member(input, "separator"), error);
}

[[nodiscard]] static bool check_input(const struct rules *rules, struct config_node board,
                                      struct config_node input, struct error *error)
{
    if (rules->size == SIZE_LINE_NONE && !has_one_size(rules))
        return fail_config(
            error, config_get_member(board, rules->rows.min < rules->rows.max ? "rows" : "columns"),
            "rules.no-size-line",
            "with a range, each case must give its size; under input, add 'size: side' or 'size: "
            "rows-columns'");
    if (rules->size == SIZE_LINE_SIDE &&
        (rules->rows.min != rules->columns.min || rules->rows.max != rules->columns.max))
        return fail_config(error, config_get_member(input, "size"), "rules.side-needs-square",
                           "'side' is for squares; make board.rows and board.columns the same, or "
                           "use rows-columns");
    if (rules_pack_tiles(rules) && !rules->tile_names[0] && get_max_cells(rules) > MAX_PACKED_CELLS)
        return fail_config(
            error, config_get_member(input, "layout"), "rules.packed-too-large",
            "a packed board has one digit for a tile, so at most %d cells; use line or grid",
            MAX_PACKED_CELLS);
    if (rules_pack_tiles(rules) && tile_get_name(rules, (int)get_max_cells(rules), 0).text[1])
        return fail_config(error, config_get_member(board, "blank"), "rules.packed-blank",
                           "a packed board needs a blank of one character, such as x or 0");
    if (rules_pack_tiles(rules) && !tile_names_can_be_packed(rules, (int)get_max_cells(rules)))
        return fail_config(error, config_get_member(board, "tiles"), "rules.packed-names",
                           "a packed board needs names of one character");
    if (rules->max_depth != NO_LIMIT && rules->min_depth > rules->max_depth)
        return fail_config(error, config_get_member(input, "min_depth"), "rules.depth-order",
                           "must not exceed max_depth");
    if (rules->cases == CASES_ONE && rules->max_cases > 1)
        return fail_config(error, config_get_member(input, "max_cases"), "rules.one-case",
                           "a file holds one case; add 'cases: counted' or 'cases: until-eof'");
    return true;
}

bool rules_configure(struct rules *rules, struct config_node root, struct error *error)
{
    struct config_node board = config_get_member(root, "board"),
                       input = config_get_member(root, "input"),
                       answer = config_get_member(root, "answer");
    if (!read_board(rules, board, error) || !estimate_configure(rules, root, error))
        return false;
    if (rules->estimate)
        return true;
    return read_input(rules, input, error) && check_input(rules, board, input, error) &&
           answer_configure(rules, answer, error);
}
