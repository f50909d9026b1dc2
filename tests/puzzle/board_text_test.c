#include "puzzle/freeform/board_text.h"

#include "common/memory.h"
#include "common/random.h"
#include "puzzle/explain.h"
#include "tests/support/unit.h"

static const struct shape unknown = {0, 0};

/* Returns each board as "RxC:tiles;", or the error message. */
static char *describe_boards(const char *text, struct shape shape)
{
    struct board_list boards = {};
    struct error error;
    struct text actual = {};
    if (board_list_parse(&boards, "f", text, strlen(text), shape, &error)) {
        for (size_t i = 0; i < boards.count; i++) {
            const struct board *board = &boards.items[i];
            assert_int_equal(board->tiles[board->blank], 0);
            text_printf(&actual, "%dx%d:", board->rows, board->columns);
            board_add_line(&actual, board, "0");
            text_add_char(&actual, ';');
        }
    } else {
        text_add(&actual, error.message);
    }
    board_list_release(&boards);
    return text_take(&actual);
}

static void assert_parses_as(const char *text, struct shape shape, const char *expected)
{
    char *actual = describe_boards(text, shape);
    require(string_ends_with(expected, ";") ? string_equals(actual, expected)
                                            : string_starts_with(actual, expected),
            "reading '%s'\nexpected %s\nfound    %s", text, expected, actual);
    free(actual);
}

#define EIGHT "3x3:1 2 5 3 4 0 6 7 8;"
#define FIFTEEN "4x4:10 11 12 13 1 2 3 4 5 6 7 8 9 14 15 0;"

TEST(one_board_in_many_spellings)
{
    static const char *const spellings[] = {
        "1 2 5 3 4 x 6 7 8",
        " 1  2\t5 3 4 X 6 7 8 \r\n\r\n",
        "12534_678\n",
        "125 340 678",
        "125/340/678",
        "Lab 3 2024\n125340678",
        "[[1. 2. 5.]\n [3. 4. 0.]\n [6. 7. 8.]]",
        "1.0,2.0,5.0\n3.0,4.0,0.0\n6.0,7.0,8.0",
        "```text\n125340678\n```\n",
        "[1 2 5\n 3 4 0\n 6 7 8]",
        "125\n34x\n678\n",
        "1,2,5,3,4,0,6,7,8,,\n",
        "1;2;5;3;4;0;6;7;8",
        "1;2;5\r3;4;0\r6;7;8\r",
        "1 2 5; 3 4 0; 6 7 8",
        "[[1,2,5],[3,4,0],[6,7,8]]",
        "[\n [1, 2, 5],\n [3, 4, 0],\n [6, 7, 8]\n]\n",
        "(1, 2, 5, 3, 4, 0, 6, 7, 8)",
        "\"1\",\"2\",\"5\"\n\"3\",\"4\",\"0\"\n\"6\",\"7\",\"8\"",
        "['1', '2', '5', '3', '4', 'x', '6', '7', '8']",
        "3\n 1  2  5\n 3  4  0\n 6  7  8\n",
        "3 3\n1 2 5\n3 4 0\n6 7 8\n",
        "3x3\n125340678",
        "3×3\n1 2 5 3 4 0 6 7 8",
        "1\n1 2 5 3 4 0 6 7 8",
        "# This puzzle is solvable\n3 # side\n1 2 5 #a\n3 4 0\n# b\n6 7 8",
        "\xef\xbb\xbf１，２，５，３，４，ｘ，６，７，８",
        "【1、2、5】【3、4、0】【6、7、8】",
        "1\u30002\u00a05 3 4 0 6 7 8",
        "Lab 3: the 8-puzzle, 2024-03-01\n\n1 2 5 3 4 0 6 7 8",
        "8 puzzle\n3\n1 2 5\n3 4 0\n6 7 8",
        "八数码 20231101\n125340678",
        "t1,t2,t3,t4,t5,t6,t7,t8,t9\n1,2,5,3,4,0,6,7,8",
        "+---+---+---+\n| 1 | 2 | 5 |\n+---+---+---+\n| 3 | 4 | _ |\n| 6 | 7 | 8 |\n",
        "01 02 05\n03 04 00\n06 07 08",
        "1\n2\n5\n3\n4\n0\n6\n7\n8\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_parses_as(spellings[i], unknown, EIGHT);
        assert_parses_as(spellings[i], (struct shape){3, 3}, EIGHT);
    }
}

TEST(the_size_is_the_one_that_fits_the_whole_file)
{
    static const char *const samples[][2] = {
        {"10 11 12 13 1 2 3 4 5 6 7 8 9 14 15 x", FIFTEEN},
        {"10 11 12 13\n1 2 3 4\n5 6 7 8\n9 14 15 0", FIFTEEN},
        {"10;11;12;13;1;2;3;4;5;6;7;8;9;14;15;0", FIFTEEN},
        {"10\n11\n12\n13\n1\n2\n3\n4\n5\n6\n7\n8\n9\n14\n15\n0", FIFTEEN},
        {"[[1,2,3],[4,0,5]]", "2x3:1 2 3 4 0 5;"},
        {"1 2\n3 4\n0 5", "3x2:1 2 3 4 0 5;"},
        {"3 2\n1 2\n3 4\n0 5", "3x2:1 2 3 4 0 5;"},
        {"[\n [\n  1,\n  2,\n  3\n ],\n [\n  4,\n  0,\n  5\n ]\n]\n", "2x3:1 2 3 4 0 5;"},
        {"[\n125340678,\n125340678\n]", EIGHT EIGHT},
        {"3 2\n1 0", "2x2:3 2 1 0;"},
        {"2x3\n145\n678", "3x3:2 0 3 1 4 5 6 7 8;"},
        {"1 2 3\n4 5 0\n6 7 8", "3x3:1 2 3 4 5 0 6 7 8;"},
        {"1 2 3\n4 5 0\n1 2 3\n4 0 5", "2x3:1 2 3 4 5 0;2x3:1 2 3 4 0 5;"},
        {"1 2 3 0\n1 2 0 3\n1 0 2 3\n0 1 2 3", "2x2:1 2 3 0;2x2:1 2 0 3;2x2:1 0 2 3;2x2:0 1 2 3;"},
        {"1 2 3 0\n4 5 6 7", "2x4:1 2 3 0 4 5 6 7;"},
        {"125340678\n1 2 5 3 4 0 6 7 8\n1 2 5\n3 4 0\n6 7 8", EIGHT EIGHT EIGHT},
        {"1 2 5\n3 4 0\n6 7 8\n125340678", EIGHT EIGHT},
        {"2\n\n1 2 5 3 4 0 6 7 8\n\n1 2 5 3 4 0 6 7 8", EIGHT EIGHT},
        {"3 3\n1 2 5\n3 4 0\n6 7 8\n2 2\n3 2\n1 0\n0 0\n", EIGHT "2x2:3 2 1 0;"},
        {"1 2 3 4 5 6 7 0", "f:1: these 8 tiles could be 2x4 or 4x2, or a square that lacks"},
        {"1 2 3 4 0 5", "f:1: these 6 tiles could be 2x3 or 3x2; say which with --size"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_parses_as(samples[i][0], unknown, samples[i][1]);
    assert_parses_as("123405", (struct shape){3, 2}, "3x2:1 2 3 4 0 5;");
    assert_parses_as("1 2 3\n4 0 5", (struct shape){3, 2},
                     "f:1: found 3 tiles, but a row of a 3x2");
    assert_parses_as("3\n125340678", (struct shape){4, 4}, "f:1: this line gives the size 3x3");
}

TEST(errors_give_the_line_and_cause)
{
    static const char *const samples[][2] = {
        {"", "f: found no board"},
        {"hello\n# nothing\n", "f: found no board"},
        {"1 2 3 4 5 6 7 7 x", "f:1: tile 7 appears twice, and tile 8 is missing"},
        {"1 2 3 4 5 6 7 8 9", "f:1: a 3x3 board has no tile 9, and the blank is missing"},
        {"1 2 3 4 5 6 7 x 0", "f:1: the blank appears twice, and tile 8 is missing"},
        {"1 2 3 4 5 6 7 8", "f:1: found 8 tiles, but a 3x3 board has 9"},
        {"1 2 3 4 5 6 8 x", "f:1: found 8 tiles, but a 3x3 board has 9"},
        {"1 2 3 4 5 6 7 8 8 x", "f:1: found 10 tiles, but a 3x3 board has 9"},
        {"12 3 4 5 6 7 8 x", "f:1: found 8 tiles, but a 3x3 board has 9"},
        {"1 2 3 4 5 6 7 8 -1", "f:1: '-1' is not a tile"},
        {"1 2 3 4 5 6 7 8 99999999999", "f:1: '99999999999' is not a tile"},
        {"1 2 3", "f:1: found 3 tiles, but a 2x2 board has 4"},
        {"125340678\n\n12534067\n", "f:3: found 8 tiles, but a 3x3 board has 9"},
        {"125340678\n1 2 3\n", "f:2: found only 3 of the 9 tiles"},
        {"12534067\n125340678\n", "f:1: found 8 tiles, but a 3x3 board has 9"},
        {"125340678\n125340679\n", "f:2: a 3x3 board has no tile 9"},
        {"1 2 3\n4 5\n7 8 0", "f:2: found 2 tiles, but a row of a 3x3 board has 3"},
        {"1 2\n4 5 6\n7 8 0", "f:1: found 2 tiles, but a row of a 3x3 board has 3"},
        {"1 2 3\n4 5\n6 7 0 8", "f:2: found 2 tiles, but a row of a 3x3 board has 3"},
        {"2 3\n4 5 6\n7 8 0", "f:2: a 2x3 board has no tile 6"},
        {"1 2 3\n\n4 5 6\n\n7 5 0", "f:5: tile 5 appears twice, and tile 8 is missing"},
        {"1 2 3\n4 5 5\n7 8 0", "f:2: tile 5 appears twice, and tile 6 is missing"},
        {"1 2 3\n4 4 0", "f:2: tile 4 appears twice, and tile 5 is missing"},
        {"3\n1 2 3\n4 5 6\n", "f:3: found only 6 of the 9 tiles"},
        {"4\n1 2 5\n3 4 0\n6 7 8", "f:1: 4 is neither the size nor the number of the boards"},
        {"#DIV/0!,2,5,3,4,0,6,7,8\n125340678", "f:1: '#DIV/0!' is not a tile"},
        {"125340678\n#N/A,2,5,3,4,0,6,7,8\n", "f:2: '#N/A' is not a tile"},
        {"1.5 2 5 3 4 0 6 7 8", "f:1: '1.5' is not a tile"},
        {"125340678\nthe end\n", "f:2: 'the' is not a tile"},
        {"125340678\n10 11 12 13 1 2 3 4 5 6 7 8 9 14 15 0", "f:2: found 16 tiles, but a 3x3"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_parses_as(samples[i][0], unknown, samples[i][1]);
}

TEST(a_mistyped_board_is_never_a_title)
{
    static const char *const lines[] = {"1 2 3 4 5 6 7 8 o",
                                        "l 2 3 4 5 6 7 8 x",
                                        "12345678o",
                                        "l2345678o",
                                        "1 2 blank",
                                        "1 o 3",
                                        "1.2.3.4.5.6.7.8.0",
                                        "start=123456780",
                                        "1 2 3 4",
                                        "one 2 3 4 5 6 7 8 0",
                                        "1-2-3 4-5-6 7-8-0",
                                        "1 2 3 4 5 6 7 8 空",
                                        "1 1 blank 4 5 6 7 8 0",
                                        "board = [[6,7,8],",
                                        "Case one: 1 2 0 3",
                                        "my board 1 = 1 2 0 3",
                                        "board=123405",
                                        "the board 1234x5"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *text = string_printf("%s\n125340678\n125340678\n", lines[i]);
        assert_parses_as(text, unknown, "f:1: ");
        free(text);
    }
}

TEST(a_title_may_hold_numbers)
{
    static const char *const lines[] = {"Homework 3, problem 2", "Lab 2 of 2024-03-15",
                                        "Due on December 25, 2026", "CS 440 MP 1",
                                        "c1,c2,c3,c4,c5,c6,c7,c8,c9"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *text = string_printf("%s\n125340678\n", lines[i]);
        assert_parses_as(text, unknown, EIGHT);
        free(text);
    }
}

static void shuffle_board(struct board *board, struct random *random)
{
    for (int cell = board_count_cells(board) - 1; cell > 0; cell--)
        board_swap(board, cell, (int)random_draw_below(random, (uint64_t)cell + 1));
}

/* Writes boards of one size as grids, or as lines where that is not ambiguous. */
static void write_random_file(struct random *random, struct text *file, struct text *expected)
{
    static const char *const separators[] = {" ", ",", ", ", ";", "\t", "，"};
    int rows = 2 + (int)random_draw_below(random, 5),
        columns = 2 + (int)random_draw_below(random, 5);
    const char *separator = separators[random_draw_below(random, COUNT_OF(separators))];
    uint64_t size_lines = random_draw_below(random, 3);
    bool grid = (rows != columns && size_lines == 0) || random_draw_below(random, 2);
    struct board board;
    board_init_goal(&board, rows, columns, GOAL_ORDERED);
    for (uint64_t i = 0, count = 1 + random_draw_below(random, 5); i < count; i++) {
        shuffle_board(&board, random);
        if (size_lines == 2 || (size_lines == 1 && i == 0))
            text_printf(file, "%d%s%d\n", rows, separator, columns);
        for (int cell = 0; cell < rows * columns; cell++)
            text_printf(file, "%d%s", board.tiles[cell],
                        (cell + 1) % (grid ? columns : rows * columns) ? separator : "\n");
        text_printf(expected, "%dx%d:", rows, columns);
        board_add_line(expected, &board, "0");
        text_add_char(expected, ';');
    }
    board_release(&board);
}

TEST(random_files_read_back)
{
    struct random random;
    random_init_text(&random, "files");
    for (int round = 0; round < 3000; round++) {
        struct text file = {}, expected = {};
        write_random_file(&random, &file, &expected);
        assert_parses_as(text_get_string(&file), unknown, text_get_string(&expected));
        text_release(&file);
        text_release(&expected);
    }
}

TEST(one_board_may_use_the_blank_of_its_problem)
{
    struct board board;
    struct error error;
    assert_ok(board_parse_with_blank("1 2 / # 3", "#", unknown, &board, &error), &error);
    assert_int_equal(board.blank, 2);
    board_release(&board);
    assert_false(board_parse("1230 / 1203", unknown, &board, &error));
    assert_string_equal(error.message, "expected one board, but found 2");
}

TEST(inversions_match_a_count_of_all_pairs)
{
    struct random random;
    random_init_text(&random, "inversions");
    struct board board, goal;
    board_init_goal(&board, 3, 4, GOAL_ORDERED);
    board_init_copy(&goal, &board);
    for (int round = 0; round < 200; round++) {
        shuffle_board(&board, &random);
        shuffle_board(&goal, &random);
        int goal_rank[12] = {}, pairs = 0;
        for (int cell = 0; cell < 12; cell++)
            goal_rank[goal.tiles[cell]] = cell;
        for (int a = 0; a < 12; a++)
            for (int b = a + 1; b < 12; b++)
                pairs += a != board.blank && b != board.blank &&
                         goal_rank[board.tiles[a]] > goal_rank[board.tiles[b]];
        assert_int_equal(count_inversions(&board, &goal), pairs);
        assert_int_equal((pairs + abs(board.blank / 4 - goal.blank / 4)) % 2 == 0,
                         board_is_solvable(&board, &goal));
    }
    board_release(&board);
    board_release(&goal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_board_in_many_spellings),
        cmocka_unit_test(the_size_is_the_one_that_fits_the_whole_file),
        cmocka_unit_test(errors_give_the_line_and_cause),
        cmocka_unit_test(a_mistyped_board_is_never_a_title),
        cmocka_unit_test(a_title_may_hold_numbers),
        cmocka_unit_test(random_files_read_back),
        cmocka_unit_test(one_board_may_use_the_blank_of_its_problem),
        cmocka_unit_test(inversions_match_a_count_of_all_pairs),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
