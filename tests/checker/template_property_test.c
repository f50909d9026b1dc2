/* Random templates, made of tokens that are easy to confuse. Whatever the loader accepts must be
 * unambiguous: the jury's answers pass, and answers that are wrong about solvability do not. */
#include "tests/support/unit.h"

#include "checker/checker.h"
#include "common/memory.h"
#include "common/random.h"
#include "puzzle/answer.h"
#include "puzzle/config/rules_config.h"

constexpr int MAX_CASES = 4;

static struct random stream;

static size_t draw_below(size_t bound)
{
    return (size_t)random_draw_below(&stream, bound);
}

#define DRAW_FROM(array) ((array)[draw_below(COUNT_OF(array))])

static void add_template(struct text *yaml, const char *key, bool with_path)
{
    static const char *const fragments[] = {
        " ", " ",  " ",    "\\n",  "\\n", "{case}", "{case}", "ok", "no", "go:", "[",  "]",
        ",", "up", "down", "left", "ud",  "x",      "1",      "-",  ".",  "步",  "上", "，"};
    static const char *const numbers[] = {"{count}", "{expanded}"};
    bool with_numbers = !string_equals(key, "unsolvable");
    text_printf(yaml, "%s: \"%s", key, draw_below(3) ? "" : "case {case} ");
    size_t count = 1 + draw_below(6), path_index = with_path ? draw_below(count) : count;
    for (size_t i = 0; i < count; i++)
        text_add(yaml, i == path_index                      ? "{path}"
                       : with_numbers && draw_below(5) == 0 ? DRAW_FROM(numbers)
                                                            : DRAW_FROM(fragments));
    text_add(yaml, "\", ");
}

static bool configure_at_random(struct rules *rules, struct text *yaml)
{
    static const char *const formats[] = {"path: letters",
                                          "letters: '1234'",
                                          "path: words",
                                          "path: words, separator: \"\\n\"",
                                          "path: words, words: [上, 下, 左, 右], separator: ''",
                                          "path: words, words: [go up, 1, ok, x], separator: '-'",
                                          "path: tiles",
                                          "path: tiles, separator: ' - '",
                                          "path: boards"};
    static const char *const inputs[] = {"", "layout: packed,", "layout: grid, size: side,"};
    bool with_path = draw_below(5) > 0;
    text_printf(yaml, "{board: {rows: 2, columns: 2}, input: {%s cases: %s}, answer: {",
                DRAW_FROM(inputs), draw_below(2) ? "one" : "counted");
    add_template(yaml, "solvable", with_path);
    add_template(yaml, "unsolvable", false);
    if (draw_below(3) == 0)
        add_template(yaml, "solved", false);
    text_printf(yaml, "other_text: %s, %s}}", draw_below(2) ? "ignore" : "refuse",
                with_path ? DRAW_FROM(formats) : "");
    struct config config;
    struct error error;
    rules_init(rules);
    assert_ok(config_parse(&config, "y", yaml->data, yaml->length, &error), &error);
    bool ok = rules_configure(rules, config_get_root(&config), &error);
    config_release(&config);
    return ok;
}

/* Adds a case, and its answer to both texts. With `is_wrong`, `wrong` gets the wrong
 * solvability. */
static void add_case(const struct rules *rules, bool is_wrong, struct case_list *cases,
                     struct text *right, struct text *wrong)
{
    static const struct {
        int tiles[4];
        const char *path;
    } boards[] = {{{1, 2, 3, 0}, ""},
                  {{1, 0, 3, 2}, "d"},
                  {{0, 2, 1, 3}, "dr"},
                  {{3, 1, 0, 2}, "urd"},
                  {{2, 1, 3, 0}, nullptr}};
    size_t index = draw_below(COUNT_OF(boards));
    const char *path = boards[index].path;
    struct board start, goal;
    board_init(&start, 2, 2, boards[index].tiles);
    board_init_goal(&goal, 2, 2, GOAL_ORDERED);
    case_list_add(cases, &start, &goal, 0);
    struct answer answer = {
        (long)cases->count, &start, &goal, path ? (long)strlen(path) : ANSWER_UNSOLVABLE, path, 0};
    answer_write(rules, &answer, right);
    if (is_wrong) {
        answer.length = path ? ANSWER_UNSOLVABLE : 1;
        answer.path = "u";
    }
    answer_write(rules, &answer, wrong);
    board_release(&start);
    board_release(&goal);
}

static bool has_verdict(const struct rules *rules, const struct case_list *cases,
                        const struct text *answer, const struct text *output,
                        enum check_verdict verdict)
{
    struct check_request request = {.rules = rules,
                                    .cases = cases,
                                    .answer = byte_source_from_bytes(answer->data, answer->length),
                                    .output = byte_source_from_bytes(output->data, output->length)};
    struct check_result result;
    check_output(&request, &result);
    bool same = result.verdict == verdict;
    if (!same)
        print_error("%s%s\n", output->data, message_get_text(&result.message));
    check_result_release(&result);
    return same;
}

TEST(templates_that_load_are_read_back_in_one_way)
{
    random_init_text(&stream, "templates");
    int round_count = is_full_run() ? 60000 : 3000;
    int loaded = 0, failures = 0;
    for (int round = 0; round < round_count && failures < 10; round++) {
        struct rules rules;
        struct text yaml = {}, right = {}, wrong = {};
        struct case_list cases = {};
        if (configure_at_random(&rules, &yaml)) {
            loaded++;
            size_t count = rules.cases == CASES_ONE ? 1 : 1 + draw_below(MAX_CASES),
                   wrong_index = draw_below(count);
            for (size_t i = 0; i < count; i++)
                add_case(&rules, i == wrong_index, &cases, &right, &wrong);
            if (!has_verdict(&rules, &cases, &right, &right, CHECK_AC) ||
                !has_verdict(&rules, &cases, &right, &wrong, CHECK_WA)) {
                print_error("%s\n\n", yaml.data);
                failures++;
            }
        }
        case_list_release(&cases);
        text_release(&yaml);
        text_release(&right);
        text_release(&wrong);
        rules_release(&rules);
    }
    assert_int_equal(failures, 0);
    assert_true(loaded > round_count / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(templates_that_load_are_read_back_in_one_way),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
