#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "common/memory.h"
#include "common/text/utf8.h"
#include "puzzle/answer.h"
#include "puzzle/config/rules_config.h"

void fuzz_init_rules(struct rules *rules, unsigned choice)
{
    static const char *const formats[] = {
        "",
        "{input: {cases: until-eof}, answer: {accept: any}}",
        "{board: {blank: 0, goal: 123804765}, input: {layout: packed},"
        " answer: {solvable: '{count}', unsolvable: -1}}",
        "{input: {cases: counted, blank_line_before: true},"
        " answer: {accept: any, max_moves: 9, blank_line_between: true, unsolvable: No Answer!}}",
        "{board: {blank: X, goal: per-case}, input: {layout: packed, cases: counted}, answer:"
        " {solvable: \"Case {case}: {count}\\n{path}\", unsolvable: null, accept: first-shortest}}",
        "{board: {rows: 2-999, columns: 2-999, odd_side: true, blank: 0}, input: {layout: grid,"
        " size: rows-columns, cases: until-zeros}, answer: {solvable: YES, unsolvable: NO}}",
        "{board: {rows: 2-10, columns: 2-10, goal: snail}, input: {layout: grid, size: side},"
        " answer: {letters: UDLR, moves: tile}}",
        "{input: {cases: until-zeros, max_cases: 5}, answer: {solvable: 'in {count} moves "
        "({path})',"
        " unsolvable: 'not in 5', unsolvable_above: 5}}",
        "{input: {cases: until-eof}, answer: {path: words, accept: any, separator: ' -> '}}",
        "{input: {cases: counted}, answer: {path: tiles, solvable: \"{count}\\n{path}\","
        " unsolvable: -1}}",
        "{board: {rows: 2-3, columns: 2-3, blank: 0}, input: {layout: grid, size: side, cases:"
        " counted}, answer: {path: boards, solvable: \"Moves = {count}\\n{path}\"}}",
        "answer: {other_text: ignore, path: words, words: [Up, Down, Left, Right], unsolvable:"
        " no way, solvable: \"path: [{path}]\\ncost: {count}\\ndepth: {count}\\n{expanded} "
        "nodes\"}",
        "{input: {cases: counted}, answer: {other_text: ignore, solvable: \"Case {case}:\\npath"
        " {path} in {count}\", unsolvable: \"Case {case}:\\nnone\", solved: 'Case {case}: ok'}}",
        "{input: {cases: counted}, answer: {path: words, words: [上, 下, 左, 右], separator: '',"
        " solvable: '共{count}步：{path}。', unsolvable: 无解, solved: 已完成}}",
        "{input: {layout: packed}, answer: {other_text: ignore, path: boards, solvable: 'via"
        " {path}'}}",
        "{input: {cases: counted}, answer: {path: tiles, solvable: \"to: {path}\\n{count}\"}}",
    };
    const char *yaml = formats[choice % COUNT_OF(formats)];
    struct config config;
    struct error error;
    rules_init(rules);
    REQUIRE(config_parse(&config, "format", yaml, strlen(yaml), &error));
    REQUIRE(rules_configure(rules, config_get_root(&config), &error));
    config_release(&config);
}

static void init_smallest_goal(const struct rules *rules, struct board *goal)
{
    int rows = (int)rules->rows.min, columns = (int)rules->columns.min;
    if (rules->odd_side && rows % 2 == 0 && columns % 2 == 0) {
        rows += rows < rules->rows.max;
        columns += columns < rules->columns.max;
    }
    if (rules->goal == GOAL_PER_CASE)
        board_init_goal(goal, rows, columns, GOAL_SNAIL);
    else
        rules_init_goal(rules, rows, columns, goal);
}

static bool can_add_case(const struct rules *rules, const struct case_list *cases)
{
    return cases->count == 0 ||
           (rules->cases != CASES_ONE && (long)cases->count != rules->max_cases);
}

static void answer_last_case(const struct rules *rules, const struct case_list *cases, long length,
                             const char *path, struct text *output)
{
    const struct puzzle_case *item = &cases->items[cases->count - 1];
    struct answer answer = {(long)cases->count, &item->start, &item->goal, length, path, 0};
    answer_write(rules, &answer, output);
}

void fuzz_make_test(const struct rules *rules, struct case_list *cases, struct text *answer)
{
    struct board goal, start;
    init_smallest_goal(rules, &goal);
    board_init_copy(&start, &goal);
    if (rules->max_depth != 0 && rules->max_moves != 0) {
        enum move move = goal.blank >= goal.columns ? MOVE_UP : MOVE_DOWN;
        board_move(&start, move);
        case_list_add(cases, &start, &goal, 1);
        answer_last_case(rules, cases, 1, &MOVE_LETTERS[move_get_opposite(move)], answer);
        board_move(&start, move_get_opposite(move));
    }
    if (can_add_case(rules, cases)) {
        case_list_add(cases, &goal, &goal, 1);
        answer_last_case(rules, cases, 0, "", answer);
    }
    if (can_add_case(rules, cases) && rules->unsolvable) {
        int first = goal.blank < 2 ? 2 : 0;
        board_swap(&start, first, first + 1);
        case_list_add(cases, &start, &goal, 1);
        answer_last_case(rules, cases, ANSWER_UNSOLVABLE, nullptr, answer);
    }
    board_release(&start);
    board_release(&goal);
}

void fuzz_check_round_trip(const struct rules *rules, const struct case_list *cases)
{
    struct text file = {};
    cases_write(rules, cases, &file);
    struct case_list parsed = {};
    struct error error;
    REQUIRE(cases_read(rules, READ_EXACT, "input", file.data, file.length, &parsed, &error));
    REQUIRE(parsed.count == cases->count);
    for (size_t i = 0; i < parsed.count; i++) {
        REQUIRE(board_equals(&parsed.items[i].start, &cases->items[i].start));
        REQUIRE(board_equals(&parsed.items[i].goal, &cases->items[i].goal));
    }
    case_list_release(&parsed);
    text_release(&file);
}

enum check_verdict fuzz_check_output(const struct rules *rules, const struct case_list *cases,
                                     const struct text *answer, struct byte_source output)
{
    struct check_request request = {.rules = rules,
                                    .cases = cases,
                                    .answer = byte_source_from_bytes(answer->data, answer->length),
                                    .output = output};
    struct check_result result;
    check_output(&request, &result);
    enum check_verdict verdict = result.verdict;
    REQUIRE((verdict == CHECK_WA) == (result.reason != REASON_NONE));
    const struct text *message = &result.message.english;
    REQUIRE(message->length > 0);
    for (size_t offset = 0; offset < message->length;) {
        uint32_t character;
        offset += utf8_decode(message->data + offset, message->length - offset, &character);
        REQUIRE(character_is_visible(character));
    }
    check_result_release(&result);
    return verdict;
}
