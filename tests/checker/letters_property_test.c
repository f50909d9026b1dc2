/* The checker against a naive judge, for paths of letters. The judge splits the whole output into
 * words and shares no code with the checker. */
#include "tests/support/unit.h"

#include "checker/checker.h"
#include "common/memory.h"
#include "common/random.h"
#include "puzzle/answer.h"
#include "tests/support/naive_puzzle.h"

constexpr int MAX_CASES = 4;
constexpr int MAX_TOKENS = 200;

struct sample {
    struct random *random;
    const struct naive_puzzle *puzzle;
    struct rules rules;
    struct tiles starts[MAX_CASES];
    int count;
};

static int get_distance(const struct sample *sample, const struct tiles *tiles)
{
    return naive_get_distance(sample->puzzle, tiles);
}

static int draw_below(struct sample *sample, size_t bound)
{
    return (int)random_draw_below(sample->random, bound);
}

static char get_letter(const struct sample *sample, int move)
{
    return sample->rules.letters[move ^ sample->rules.moves_name_tile];
}

/* Appends a shortest path, in the problem's letters and in "udlr": the first, or any. */
static void write_shortest_path(struct sample *sample, struct tiles tiles, bool first,
                                char *letters, char *moves)
{
    for (int distance; (distance = get_distance(sample, &tiles)) > 0;) {
        int best = -1;
        for (int move = 0; move < 4; move++) {
            struct tiles next = tiles;
            if (naive_move(sample->puzzle, &next, move) && get_distance(sample, &next) < distance &&
                (best < 0 || (first ? get_letter(sample, move) < get_letter(sample, best)
                                    : draw_below(sample, 2))))
                best = move;
        }
        require(best >= 0, "no move reduces the distance");
        naive_move(sample->puzzle, &tiles, best);
        *letters++ = get_letter(sample, best);
        *moves++ = "udlr"[best];
    }
    *letters = *moves = '\0';
}

static bool naive_solves(const struct sample *sample, struct tiles tiles, const char *path)
{
    for (; *path; path++) {
        int move = 0;
        while (move < 4 && get_letter(sample, move) != *path)
            move++;
        if (move == 4 || !naive_move(sample->puzzle, &tiles, move))
            return false;
    }
    return get_distance(sample, &tiles) == 0;
}

static bool counts_as_solvable(const struct sample *sample, int index)
{
    int distance = get_distance(sample, &sample->starts[index]);
    return distance < UNREACHABLE &&
           (sample->rules.unsolvable_above < 0 || distance <= sample->rules.unsolvable_above);
}

static int split_words(char *string, char *tokens[MAX_TOKENS])
{
    int count = 0;
    for (char *token, *remaining = string; (token = strtok_r(remaining, " \t\r\n", &remaining));)
        tokens[count++] = token;
    tokens[count] = nullptr;
    return count;
}

/* Whether `token` matches the template word `word`. Stores the text of its field in `value`. */
static bool extract_field(const char *word, const char *token, char *value)
{
    size_t before = strcspn(word, "{"), length = strlen(token);
    const char *after = word[before] ? strchr(word, '}') + 1 : "";
    if (length < before + strlen(after) || strncmp(word, token, before) != 0 ||
        !string_ends_with(token, after))
        return false;
    sprintf(value, "%.*s", (int)(length - before - strlen(after)), token + before);
    return word[before] || !*value;
}

static bool is_number(const char *text, long number)
{
    char expected[24];
    sprintf(expected, "%ld", number);
    return strcmp(text, expected) == 0;
}

static bool naive_judge_case(struct sample *sample, int index, char ***next, bool *suboptimal)
{
    const struct rules *rules = &sample->rules;
    const struct tiles *start = &sample->starts[index];
    char pattern[80], *words[MAX_TOKENS], value[512], path[512] = "", count[512] = "";
    bool solvable = counts_as_solvable(sample, index);
    snprintf(pattern, sizeof pattern, "%s", (solvable ? rules->solvable : rules->unsolvable)->text);
    bool has_path = strstr(pattern, "{path}"), has_count = strstr(pattern, "{count}");
    long min = get_distance(sample, start);
    for (int i = 0, total = split_words(pattern, words); i < total; i++) {
        if (min == 0 && strcmp(words[i], "{path}") == 0 &&
            !(**next && naive_solves(sample, *start, **next)))
            continue;
        /* A space is forgiven between a label and its field. */
        char token[512] = "";
        for (int part = 0; part < 2 && **next; part++) {
            snprintf(token + strlen(token), sizeof token - strlen(token), "%s", *(*next)++);
            size_t label = strcspn(words[i], "{");
            if (!words[i][label] || strlen(token) != label)
                break;
        }
        if (!*token || !extract_field(words[i], token, value) ||
            (strstr(words[i], "{case}") && !is_number(value, index + 1)))
            return false;
        if (strstr(words[i], "{path}"))
            memcpy(path, value, sizeof path);
        if (strstr(words[i], "{count}"))
            memcpy(count, value, sizeof count);
    }
    long length = has_path ? (long)strlen(path) : min;
    if (has_count && !is_number(count, length))
        return false;
    if (!has_path)
        return true;
    if (!naive_solves(sample, *start, path) || (rules->max_moves >= 0 && length > rules->max_moves))
        return false;
    *suboptimal = *suboptimal || (rules->accept != ACCEPT_ANY && length > min);
    char first[64], moves[64];
    write_shortest_path(sample, *start, true, first, moves);
    *suboptimal =
        *suboptimal || (rules->accept == ACCEPT_FIRST_SHORTEST && strcmp(first, path) != 0);
    return true;
}

/* Whether the output is right, or would be but for the length of its paths. */
static bool naive_judge(struct sample *sample, const struct text *output, bool *suboptimal)
{
    if (strlen(text_get_string(output)) != output->length)
        return false;
    char *copy = string_copy(text_get_string(output)), *tokens[MAX_TOKENS], **next = tokens;
    split_words(copy, tokens);
    bool ok = true;
    for (int i = 0; ok && i < sample->count; i++)
        ok = naive_judge_case(sample, i, &next, suboptimal);
    ok = ok && !*next;
    free(copy);
    return ok;
}

static void choose_rules(struct sample *sample)
{
    static char *const templates[][2] = {
        {"{path}", "unsolvable"},
        {"{path}", "dull luck"},
        {"{count}", "-1"},
        {"YES", "NO"},
        {"Case {case}: {count}\n{path}", "Case {case}: no"},
        {"{path} {count}", "No Answer!"},
        {"#{case} [{path}] done", "#{case} [none]"},
        {"It takes {count}, really.", "It takes for ever."},
    };
    static const char *const letters[] = {"udlr", "UDLR", "NSWE", "^v<>"};
    struct rules *rules = &sample->rules;
    rules_init(rules);
    int index = draw_below(sample, COUNT_OF(templates));
    rules_set_template(&rules->solvable, templates[index][0]);
    rules_set_template(&rules->unsolvable, templates[index][1]);
    rules->cases = CASES_UNTIL_EOF;
    memcpy(rules->letters, letters[draw_below(sample, COUNT_OF(letters))], sizeof rules->letters);
    rules->moves_name_tile = draw_below(sample, 3) == 0;
    if (draw_below(sample, 3) == 0)
        rules->unsolvable_above = draw_below(sample, 20);
    if (rules_require_path(rules)) {
        rules->accept = (enum accept)draw_below(sample, 3);
        if (draw_below(sample, 3) == 0)
            rules->max_moves = 21;
    }
}

static void choose_cases(struct sample *sample, struct case_list *cases)
{
    const struct naive_puzzle *puzzle = sample->puzzle;
    sample->count = 1 + draw_below(sample, MAX_CASES);
    for (int i = 0; i < sample->count; i++) {
        struct tiles *tiles = &sample->starts[i];
        *tiles = puzzle->goal;
        for (int swaps = draw_below(sample, 4) ? 1 + draw_below(sample, 6) : 0; swaps > 0;
             swaps--) {
            int a = draw_below(sample, CELLS), b = draw_below(sample, CELLS),
                tile = tiles->cells[a];
            tiles->cells[a] = tiles->cells[b];
            tiles->cells[b] = tile;
        }
        struct board start, goal;
        board_init(&start, CELLS / puzzle->columns, puzzle->columns, tiles->cells);
        board_init(&goal, start.rows, start.columns, puzzle->goal.cells);
        case_list_add(cases, &start, &goal, 0);
        board_release(&start);
        board_release(&goal);
    }
}

/* Writes the jury's answers, or a contestant's: a possible detour, then any shortest path. */
static void write_answers(struct sample *sample, bool jury, struct text *output)
{
    struct rules rules = sample->rules;
    rules.unsolvable_above = NO_LIMIT;
    for (int i = 0; i < sample->count; i++) {
        struct tiles tiles = sample->starts[i];
        char letters[64], moves[64] = "";
        int detour_length = 0;
        for (int tries = !jury && draw_below(sample, 4) == 0 ? 3 : 0; tries > 0; tries--) {
            int move = draw_below(sample, 4);
            if (naive_move(sample->puzzle, &tiles, move))
                moves[detour_length++] = "udlr"[move];
        }
        bool solves = get_distance(sample, &tiles) < UNREACHABLE && counts_as_solvable(sample, i);
        if (!jury && draw_below(sample, 20) == 0)
            solves = !solves;
        if (get_distance(sample, &tiles) < UNREACHABLE)
            write_shortest_path(sample, tiles, jury, letters, moves + detour_length);
        struct answer answer = {.case_number = i + 1,
                                .length = solves ? (long)strlen(moves) : ANSWER_UNSOLVABLE,
                                .path = moves};
        answer_write(&rules, &answer, output);
    }
}

static void mutate_output(struct sample *sample, struct text *output)
{
    static const char noise[] = "udlrUDLR0129+-.  \n\n\r\t\0\x80";
    size_t offset = (size_t)draw_below(sample, output->length + 1), remaining = offset;
    struct text mutated = {};
    text_add_bytes(&mutated, output->data, offset);
    int kind = draw_below(sample, 8);
    if (kind < 4)
        text_add_char(&mutated, noise[draw_below(sample, sizeof noise - 1)]);
    if (kind >= 3 && kind < 6 && offset < output->length)
        remaining++;
    if (kind == 6)
        remaining = output->length;
    if (kind == 7)
        remaining = (size_t)draw_below(sample, offset + 1);
    text_add_bytes(&mutated, text_get_string(output) + remaining, output->length - remaining);
    text_release(output);
    *output = mutated;
}

static long look_up_distance(void *context, const struct board *board, const struct board *goal)
{
    const struct naive_puzzle *puzzle = context;
    struct tiles tiles;
    memcpy(tiles.cells, board->tiles, sizeof tiles.cells);
    bool same_goal = memcmp(goal->tiles, puzzle->goal.cells, sizeof tiles.cells) == 0;
    return same_goal ? naive_get_distance(puzzle, &tiles) : LENGTH_UNKNOWN;
}

static enum reason run_sample(struct random *random, struct naive_puzzle *puzzle)
{
    struct sample sample = {.random = random, .puzzle = puzzle};
    struct case_list cases = {};
    struct text answer = {}, output = {};
    choose_rules(&sample);
    choose_cases(&sample, &cases);
    write_answers(&sample, true, &answer);
    write_answers(&sample, false, &output);
    for (int mutations = draw_below(&sample, 3); mutations > 0; mutations--)
        mutate_output(&sample, &output);

    struct check_request request = {&sample.rules,
                                    &cases,
                                    byte_source_from_bytes(answer.data, answer.length),
                                    byte_source_from_bytes(output.data, output.length),
                                    draw_below(&sample, 2) ? look_up_distance : nullptr,
                                    puzzle,
                                    draw_below(&sample, 2),
                                    false};
    struct check_result result;
    check_output(&request, &result);
    bool suboptimal = false, reaches = naive_judge(&sample, &output, &suboptimal);
    require(result.verdict == (reaches && !suboptimal ? CHECK_AC : CHECK_WA) &&
                result.near_miss == (reaches && suboptimal),
            "jury:\n%soutput:\n%s\nchecker: %s", answer.data, output.data,
            message_get_text(&result.message));
    for (const char *cursor = message_get_text(&result.message); *cursor; cursor++)
        require(*cursor >= ' ' && *cursor <= '~', "not printable: %s",
                message_get_text(&result.message));
    enum reason reason = result.reason;
    check_result_release(&result);
    case_list_release(&cases);
    rules_release(&sample.rules);
    text_release(&answer);
    text_release(&output);
    return reason;
}

TEST(agrees_with_a_naive_judge_on_correct_and_mutated_answers)
{
    static struct naive_puzzle puzzles[] = {{3, {{1, 2, 3, 4, 5, 0}}, {}},
                                            {2, {{0, 1, 2, 3, 4, 5}}, {}},
                                            {3, {{4, 0, 2, 5, 1, 3}}, {}}};
    for (size_t i = 0; i < COUNT_OF(puzzles); i++)
        naive_compute_distances(&puzzles[i]);
    struct random random;
    random_init_text(&random, "checker");
    int seen[REASON_EXTRA_OUTPUT + 1] = {};
    int round_count = is_full_run() ? 30000 : 6000;
    for (int round = 0; round < round_count; round++)
        seen[run_sample(&random, &puzzles[(size_t)round % COUNT_OF(puzzles)])]++;
    assert_true(seen[REASON_NONE] > round_count / 10);
    for (int reason = 1; reason <= REASON_EXTRA_OUTPUT; reason++)
        require(seen[reason] > 0, "no sample gave %s", reason_to_string((enum reason)reason));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_naive_judge_on_correct_and_mutated_answers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
