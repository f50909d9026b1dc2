/* Examples of each path format and of labelled lines: the jury's answer, the checker's verdict, and
 * the keys that are rejected. */
#include "tests/support/unit.h"

#include "checker/checker.h"
#include "common/memory.h"
#include "judge/problem/jury.h"
#include "judge/problem/problem.h"

#define DEPTH_2 "1 2 3 4 x 6 7 5 8\n" /* down, right; tiles 5 and 8 */
#define GOAL "1 2 3 4 5 6 7 8 x\n"
#define UNSOLVABLE "2 1 3 4 5 6 7 8 x\n"
#define DEPTH_1 "1 2 3 4 5 6 7 x 8\n"

#define WORDS "answer: {path: words, words: [Up, Down, Left, Right]}"
#define WORD_LINES "input: {cases: until-eof}\n" WORDS
#define TILES "answer: {path: tiles, solvable: \"{count}\\n{path}\", unsolvable: -1}"
#define BOARDS "answer: {path: boards, solvable: \"moves = {count}\\n{path}\"}"
#define SIZED "input: {layout: grid, size: side}\nanswer: {path: boards}"
#define SOLVED                                                                           \
    "input: {cases: until-eof}\nanswer: {solvable: 'Case {case}: {path}', accept: any, " \
    "solved: 'Case {case}: already solved'}"
#define CHINESE "answer: {solvable: '最少步数：{count}步', unsolvable: 无解}"
#define LISTED                                                                             \
    "answer: {other_text: ignore, path: words, words: [\"'Up'\", \"'Down'\", \"'Left'\", " \
    "\"'Right'\"], separator: ', ', unsolvable: null, solvable: \"path: [{path}]\\ncost: " \
    "{count}\\nnodes: {expanded}\\ndepth: {count}\"}\n"
#define BFS LISTED "groups: [{name: g, search: bfs}]"
#define YES_NO "answer: {other_text: ignore, solvable: solvable, unsolvable: not solvable}"
#define NUMBERED                                                                         \
    "input: {cases: until-eof}\nanswer: {other_text: ignore, solvable: \"Case {case}\\n" \
    "moves: {path}\", unsolvable: 'Case {case} fails'}"

[[nodiscard]] static bool parse_problem(struct problem *problem, const char *yaml,
                                        struct error *error)
{
    char *text = string_printf("format: 1\n%s\n", yaml);
    bool ok = problem_parse(problem, "p", text, strlen(text), error);
    free(text);
    return ok;
}

/* One test of a problem, under the rules of its first group if it has one. */
struct example {
    struct problem problem;
    const struct rules *rules;
    struct case_list cases;
    struct text answer;
};

static void example_init(struct example *example, const char *yaml, const char *input)
{
    *example = (struct example){};
    struct error error;
    assert_ok(parse_problem(&example->problem, yaml, &error), &error);
    const struct rules *rules = example->rules = problem_get_group_rules(
        &example->problem, example->problem.plan.group_count ? 0 : NO_GROUP);
    assert_ok(
        cases_read(rules, READ_LENIENT, "in", input, strlen(input), &example->cases, &error) &&
            jury_write_answer(rules, "in", &example->cases, 1, &example->answer, &error),
        &error);
}

static void example_release(struct example *example)
{
    text_release(&example->answer);
    case_list_release(&example->cases);
    problem_release(&example->problem);
}

/* "REASON HINT: message", for the caller to free. */
static char *judge_output(const struct example *example, const char *output)
{
    struct check_request request = {
        .rules = example->rules,
        .cases = &example->cases,
        .answer = byte_source_from_bytes(example->answer.data, example->answer.length),
        .output = byte_source_from_bytes(output, strlen(output))};
    struct check_result result;
    check_output(&request, &result);
    char *actual = string_printf(
        "%s%s%s: %s",
        result.reason ? reason_to_string(result.reason) : check_verdict_to_string(result.verdict),
        result.hint ? " " : "", result.hint ? hint_to_string(result.hint) : "",
        message_get_text(&result.message));
    check_result_release(&result);
    return actual;
}

TEST(the_jury_writes_each_format)
{
    static const char *const samples[][3] = {
        {WORD_LINES, DEPTH_2 GOAL UNSOLVABLE, "Down Right\n\nunsolvable\n"},
        {"answer: {path: words, moves: tile, separator: \"\\n\", solvable: \"{count}\\n{path}\"}",
         DEPTH_2, "2\nup\nleft\n"},
        {TILES, DEPTH_2, "2\n5 8\n"},
        {BOARDS, DEPTH_2, "moves = 2\n" DEPTH_2 DEPTH_1 GOAL},
        {SIZED, "3 " DEPTH_1, "3\n1 2 3\n4 5 6\n7 x 8\n\n3\n1 2 3\n4 5 6\n7 8 x\n"},
        {SOLVED, DEPTH_2 GOAL, "Case 1: dr\nCase 2: already solved\n"},
        {"answer: {solvable: YES, unsolvable: NO, solved: DONE}", DEPTH_2, "YES\n"},
        {LISTED, GOAL, "path: []\ncost: 0\nnodes: 0\ndepth: 0\n"},
        /* The start, its four children, both children of the first, and the first of the second. */
        {BFS, DEPTH_2, "path: ['Down', 'Right']\ncost: 2\nnodes: 8\ndepth: 2\n"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct example example;
        example_init(&example, samples[i][0], samples[i][1]);
        assert_string_equal(example.answer.data, samples[i][2]);
        example_release(&example);
    }
}

/* The problem, the input, the output, the reason and hint, and part of the message. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma): inputs and outputs are joined from boards
static const char *const verdicts[][5] = {
    {WORDS, DEPTH_2, "[\n  \"Down\",\n  \"Right\"\n]", "AC", ""},
    {WORDS, GOAL, "[]", "AC", ""},
    {WORDS, GOAL, "unsolvable", "is-solvable", "already solved"},
    {WORDS, DEPTH_2, "", "no-output", "a path of the words 'Up', 'Down', 'Left', 'Right'"},
    {WORDS, DEPTH_2, "Down Rigth", "bad-format", "but found 'Rigth'"},
    {WORDS, DEPTH_2, "DownRight", "bad-format", ""},
    {WORDS, DEPTH_2, "Down Down", "illegal-move",
     "move 2 ('Down') would push the blank off the bottom"},
    {WORDS, DEPTH_2, "DOWN RIGHT", "bad-format letter-case", ""},
    {WORDS, DEPTH_2, "Up Left", "not-at-goal tile-moves", "each word names the tile's move"},
    {WORDS, DEPTH_2, "Right Down", "not-at-goal reversed", ""},
    {WORDS, DEPTH_1, "Down", "illegal-move axes-swapped", ""},
    {WORDS, DEPTH_2, "2", "bad-format count-for-path", ""},
    {WORDS, DEPTH_2, "Down Right\n0.1 s", "extra-output extra-text", ""},
    {WORD_LINES, GOAL DEPTH_2 GOAL DEPTH_1, "Down Right\n[]\nRight", "AC", ""},
    {WORD_LINES, DEPTH_2 DEPTH_1, "Down\nRight\nRight", "not-at-goal", "case 1"},
    {"answer: {path: words, separator: ' -> '}", DEPTH_2, "down->right", "AC", ""},
    {"answer: {path: words, words: [上, 下, 左, 右]}", DEPTH_2, "【“下”，“右”】", "AC", ""},
    {"answer: {path: words, words: [go up, go down, go left, go right]}", DEPTH_2,
     "go  down go\nright", "AC", ""},

    {TILES, DEPTH_2, "2 (5, 8)", "AC", ""},
    {TILES, DEPTH_2, "2\n5 3", "illegal-move",
     "move 2 slides tile 3, which is not next to the blank on the board 1 2 3 / 4 5 6 / 7 x 8"},
    {TILES, DEPTH_2, "2\n5 9", "bad-format", "a tile's number, from 1 to 8"},
    {TILES, DEPTH_2, "2\n8 5", "illegal-move reversed", ""},
    {TILES, DEPTH_2, "3\n5 8", "wrong-count off-by-one", ""},
    {TILES, GOAL, "2\n8 8", "not-shortest", "move 1 (tile 8)"},
    {"input: {cases: until-eof}\n" TILES, DEPTH_2 DEPTH_1, "2 5 8 1 8", "AC", ""},

    {BOARDS, DEPTH_1, "moves = 1 [[1,2,3],[4,5,6],[7,x,8]]\n[[1,2,3],[4,5,6],[7,8,x]]", "AC", ""},
    {BOARDS, DEPTH_2, "moves = 1\n" DEPTH_2 GOAL, "illegal-move",
     "the step from board 1 to board 2 is no legal move: sliding one tile cannot turn "
     "1 2 3 / 4 x 6 / 7 5 8 into 1 2 3 / 4 5 6 / 7 8 x"},
    {BOARDS, DEPTH_2, "moves = 2\n" DEPTH_2 DEPTH_1 UNSOLVABLE, "illegal-move",
     "from board 2 to board 3"},
    {BOARDS, DEPTH_1, "moves = 2\n" DEPTH_1 DEPTH_1 GOAL, "illegal-move", "they are the same"},
    {BOARDS, DEPTH_2, "moves = 2\n" DEPTH_1 GOAL, "bad-format", "must start with the given board"},
    {BOARDS, DEPTH_2, "moves = 2\n" GOAL DEPTH_1 DEPTH_2, "bad-format reversed", ""},
    {BOARDS, DEPTH_2, "moves = 3\n" DEPTH_2 DEPTH_1 GOAL, "wrong-count off-by-one",
     "not the boards"},
    {BOARDS, DEPTH_2, "moves = 2\n" DEPTH_2 "1 2 3 4 5 6 7 0 8", "bad-format",
     "board 2 of the path"},
    {BOARDS, DEPTH_2, "moves = 2\n" DEPTH_2 "1 2 3", "bad-format", "ends within board 2"},
    {BOARDS, GOAL, "moves = 0", "no-output count-for-path", ""},
    {SIZED, "3 " DEPTH_1, DEPTH_1 GOAL, "bad-format", "with its size first"},

    {SOLVED, GOAL, "Case 1: ud", "bad-format", "so the answer is 'Case 1: already solved'"},
    {SOLVED, DEPTH_2, "Case 1: already solved", "not-at-goal", "the board is not the goal"},
    {SOLVED, UNSOLVABLE, "Case 1: already solved", "is-unsolvable", ""},
    {CHINESE, DEPTH_2, "最少步数： 2 步", "AC", ""},
    {CHINESE, DEPTH_2, "没有", "bad-format",
     "expected '最少步数：NUMBER步' or '无解', but found '没有'"},
    {"input: {cases: until-eof}\nanswer: {solvable: '路径：{path}', accept: any}",
     GOAL DEPTH_2 GOAL, "路径： \n路径： dr\n路径： ud", "AC", ""},
    {"answer: {solvable: '{count} {path} {count}'}", DEPTH_2, "2 dr 3", "conflicting-answers", ""},

    {LISTED, DEPTH_2, "depth:2 max_depth: 9\nnodes:123456789012\npath:[Down,Right] cost:2 ok", "AC",
     ""},
    {LISTED, GOAL, "path:\ncost: 0\nnodes: 1\ndepth: 0", "AC", ""},
    {LISTED, DEPTH_2, "path: Down Right\ncost: 2\nnodes: 1\nmax_depth: 2", "bad-format",
     "the output has no line 'depth: NUMBER'"},
    {LISTED, DEPTH_2, "path: Down Right\ncost: 2.0\nnodes: 1\ndepth: 2", "bad-format",
     "but found 'cost: 2.0'"},
    {LISTED, DEPTH_2, "hello", "bad-format", "holds no answer"},
    {LISTED, DEPTH_2, "", "no-output", ""},
    {LISTED, DEPTH_2, "path: Down R\ncost: 2\nnodes: 1\ndepth: 2", "not-at-goal", "ends at 'R'"},
    {LISTED, DEPTH_2, "path: down right\ncost: 2\nnodes: 1\ndepth: 2", "not-at-goal letter-case",
     ""},
    {LISTED, DEPTH_2, "path: Down Right\ncost: 2\nnodes: 1\ndepth: 3", "conflicting-answers",
     "both as 2 and as 3"},
    {LISTED, DEPTH_2, "path: Down Right\ncost: 2\nnodes: 1\ndepth: 2\npath: Right Down",
     "conflicting-answers", "two different paths"},
    {BFS, DEPTH_2, "path: Down Right\ncost: 2\nnodes: 9\ndepth: 2", "wrong-expanded", "expands 8"},
    {LISTED "groups: [{name: g, search: dfs}]", DEPTH_2,
     "path: Down Right\ncost: 2\nnodes: 9\ndepth: 2", "not-search-path",
     "move 1 ('Down') should be 'Up'"},
    {"groups: [{name: g, accept: any}]", DEPTH_2, "drlr", "AC", ""},
    {YES_NO, UNSOLVABLE, "This is not solvable.", "AC", ""},
    {YES_NO, DEPTH_2, "This is not solvable.", "is-solvable", ""},
    {YES_NO, DEPTH_2, "unsolvable", "bad-format", ""},
    {YES_NO, DEPTH_2, "solvable or not solvable", "conflicting-answers", "print only one"},
    {"answer: {other_text: ignore, solvable: '{count} moves'}", DEPTH_2,
     "-1 moves, 0.5 moves, 2 moves", "AC", ""},
    {NUMBERED, GOAL DEPTH_2 UNSOLVABLE, "Case 1 moves:\ndone\nCase 2 moves: dr.\nCase 3 fails",
     "AC", ""},
    {NUMBERED, DEPTH_2 DEPTH_1, "Case 1 moves: dr Case 2 moves: r Case 1 moves: rd",
     "conflicting-answers", "an answer to case 1"},
    {NUMBERED, DEPTH_2 DEPTH_1, "Case 1 moves: dr", "no-output", "case 2"},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(each_example_gets_its_reason_and_hint)
{
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        const char *const *row = verdicts[i];
        struct example example;
        example_init(&example, row[0], row[1]);
        char *actual = judge_output(&example, row[2]),
             *jury_verdict = judge_output(&example, example.answer.data);
        if (!string_starts_with(actual, row[3]) || actual[strlen(row[3])] != ':' ||
            !strstr(actual, row[4])) {
            print_error("%s\n%s\n%s\n\n", row[0], row[2], actual);
            failures++;
        }
        require(string_starts_with(jury_verdict, "AC"), "%s: %s", row[0], jury_verdict);
        free(actual);
        free(jury_verdict);
        example_release(&example);
    }
    assert_int_equal(failures, 0);
}

TEST(first_shortest_follows_the_order_of_the_words)
{
    /* This 2x2 board is six moves from the goal, either way round. */
    struct example example;
    example_init(&example,
                 "board: {rows: 2, columns: 2}\n"
                 "answer: {path: words, words: [north, south, west, east], accept: first-shortest}",
                 "x 3 2 1");
    assert_string_equal(example.answer.data, "east south west north east south\n");
    char *actual = judge_output(&example, "south east north west south east");
    assert_contains(actual, "move 1 ('south') could be 'east'");
    free(actual);
    example_release(&example);
}

TEST(contradictory_keys_are_refused_with_the_line_and_cause)
{
    static const char *const samples[][2] = {
        {"answer:\n  path: wrods",
         "puzzle.yaml:3: path: unknown value 'wrods'; did you mean 'words'?"},
        {"answer:\n  words: [a, b, c, d]", "puzzle.yaml:3: words: the path is written as letters"},
        {"answer: {path: words, letters: UDLR}", "letters: the path is written as words"},
        {"answer: {path: tiles, moves: tile}", "moves: the path is written as tiles"},
        {"answer: {path: boards, separator: ','}", "separator: the path is written as boards"},
        {"answer: {path: tiles, solvable: '{count}'}", "the answer has no path"},
        {"answer: {path: tiles, accept: first-shortest}", "alphabetical order"},
        {"answer: {path: words, words: [a, b, c]}", "give four words"},
        {"answer: {path: words, words: [a, b, c, \"'a'\"]}", "'a' appears twice"},
        {"answer: {path: words, words: [a, b, c, ',']}", "more than commas"},
        {"answer: {path: words, words: [a, ab, c, d], separator: ''}", "the start of 'ab'"},
        {"answer: {path: words, words: [Left, Right, Up, Down]}", "the order is up, down"},
        {"answer: {path: words, separator: ' then '}", "use spacing and one run"},
        {"answer: {path: words, separator: '\\n'}", "double quotes"},
        {"answer: {path: tiles, separator: ''}", "run together"},
        {"answer: {path: tiles, solvable: '{path} {count}'}", "taken for another move"},
        {"answer: {path: tiles, solvable: '{count}{path}'}", "put a space between"},
        {"answer: {path: tiles, unsolvable: 5}", "could be the answer to a solvable board"},
        {"answer: {path: words, unsolvable: down and out}", "could be the answer to a solvable"},
        {"input: {cases: counted}\nanswer: {path: boards}", "taken for another move"},
        {"answer: {solved: 'no {path}'}", "solved: a solved board has no {path}"},
        {"answer: {solved: unsolvable}", "could be the answer to an unsolvable board"},
        {"answer: {unsolvable: 'no {expanded}'}", "only {case} fits"},
        {"answer: {other_text: ignore}", "the line '{path}' has no label"},
        {"answer: {other_text: ignore, solvable: \"n: {count}\\n[{path}]\"}", "has no label"},
        {"answer: {other_text: ignore, solvable: \"n: {count}\\nn: {expanded}\"}",
         "two lines have"},
        {"answer: {other_text: ignore, path: tiles, solvable: \"via {path}\\n{count} moves\"}",
         "could be taken for a move"},
        {"input: {cases: counted}\nanswer: {other_text: ignore, solvable: 'n: {count}'}",
         "which case it is for"},
        {"groups:\n- name: a\n  search: astar", "puzzle.yaml:4: search: unknown value 'astar'"},
        {"groups:\n- name: a\n  search: bfs\n  accept: any",
         "puzzle.yaml:5: accept: `search` leaves"},
        {"board: {rows: 4, columns: 4}\ngroups: [{name: a, search: dfs}]", "at most 10 cells"},
        {"answer: {max_moves: 99}\ngroups: [{name: a, search: dfs}]", "any length"},
        {"answer: {solvable: '{count}'}\ngroups: [{name: a, search: bfs}]",
         "nothing of the search"},
        {"answer: {solvable: '{count}'}\ngroups: [{name: a, accept: any}]", "the answer has none"},
        {"groups: [{name: a, accept: any, partial_credit: 0.5}]", "asks for a shortest"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct problem problem;
        struct error error;
        require(!parse_problem(&problem, samples[i][0], &error), "accepted %s", samples[i][0]);
        assert_contains(error.message, samples[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jury_writes_each_format),
        cmocka_unit_test(each_example_gets_its_reason_and_hint),
        cmocka_unit_test(first_shortest_follows_the_order_of_the_words),
        cmocka_unit_test(contradictory_keys_are_refused_with_the_line_and_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
