/* The checker against three oracles, for list paths and labelled lines. The first knows the verdict
 * because it built the answer. The other two parse mutated text naively. */
#include "tests/support/unit.h"

#include <ctype.h>

#include "checker/checker.h"
#include "common/memory.h"
#include "common/random.h"
#include "puzzle/config/rules_config.h"
#include "tests/support/naive_puzzle.h"

constexpr int MAX_CASES = 3;
constexpr int MAX_PATH_LENGTH = 40;
constexpr int MAX_LINES = 8;

static struct naive_puzzle puzzle = {3, {{1, 2, 3, 4, 5, 0}}, {}};
static struct random stream;
static int round_count;

static int draw_below(size_t bound)
{
    return (int)random_draw_below(&stream, bound);
}

#define DRAW_FROM(array) ((array)[draw_below(COUNT_OF(array))])

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is for reading the table
static const struct format {
    const char *input, *answer; /* keys for puzzle.yaml */
    enum path_format path;
    const char *words[4];
    const char *size_line;
    bool joined; /* the items need nothing between them */
} formats[] = {
    {"",
     "path: words, words: [Up, Down, Left, Right]",
     PATH_WORDS,
     {"Up", "Down", "Left", "Right"},
     "",
     false},
    {"", "path: tiles", PATH_TILES, {}, "", false},
    {"", "path: boards", PATH_BOARDS, {}, "", false},
    {"",
     "path: words, words: [上, 下, 左, 右], moves: tile, separator: ''",
     PATH_WORDS,
     {"下", "上", "右", "左"},
     "",
     true},
    {"layout: grid, size: rows-columns,", "path: boards", PATH_BOARDS, {}, "2 3 ", false},
    {"layout: packed,", "path: boards", PATH_BOARDS, {}, "", true},
    {"", "path: letters", PATH_LETTERS, {"u", "d", "l", "r"}, "", true},
};

/* In a line, C is the case's number, N the count, E the boards expanded and P the path. */
static const struct template_set {
    const char *solvable, *unsolvable, *solved;
    bool ignore;
    bool labelled; /* no path runs into what follows it, so the reason is certain too */
} template_sets[] = {
    {"P", "none", nullptr, false, false},
    {"N\nP", "-1", nullptr, false, false},
    {"moves: P\nN", "-1", nullptr, false, false},
    {"case C: P\nlength N", "case C: no", "case C: home", false, true},
    {"case C\npath: P\ncost: N\ndepth: N\nseen E boards", "case C\nno way", nullptr, true, true},
    {"case C\ntook N steps\nvia P", "case C\nnot via anything", "case C is home", true, true},
};

enum fault { NO_FAULT, DETOUR, SHORT, ILLEGAL, MISCOUNT, FLIPPED, TWO_ANSWERS, FAULT_COUNT };

struct claim {
    bool solvable;
    int moves[MAX_PATH_LENGTH]; /* -1 is a move that cannot be made */
    int length;
    int count;
};

struct sample {
    const struct format *format;
    const struct template_set *templates;
    struct rules rules;
    struct case_list cases;
    struct tiles starts[MAX_CASES];
    bool one_line; /* a path may not hold a line break */
};

static void add_template(struct text *yaml, const char *key, const char *lines)
{
    static const char *const fields[] = {"{case}", "{count}", "{expanded}", "{path}", "\\n"};
    static const char marks[] = "CNEP\n";
    text_printf(yaml, "%s: \"", key);
    for (const char *cursor = lines; *cursor; cursor++) {
        const char *mark = strchr(marks, *cursor);
        if (mark)
            text_add(yaml, fields[mark - marks]);
        else
            text_add_char(yaml, *cursor);
    }
    text_add(yaml, "\", ");
}

/* False if the rules are refused as ambiguous. */
static bool sample_init(struct sample *sample, const struct format *format,
                        const struct template_set *templates, size_t count)
{
    *sample = (struct sample){.format = format, .templates = templates};
    struct text yaml = {};
    text_printf(&yaml, "{board: {rows: 2, blank: 0}, input: {%s cases: %s}, answer: {",
                format->input, count > 1 ? "until-eof" : "one");
    add_template(&yaml, "solvable", templates->solvable);
    add_template(&yaml, "unsolvable", templates->unsolvable);
    if (templates->solved)
        add_template(&yaml, "solved", templates->solved);
    bool has_path = strchr(templates->solvable, 'P');
    text_printf(&yaml, "other_text: %s, accept: %s, %s}}", templates->ignore ? "ignore" : "refuse",
                has_path && draw_below(2) ? "any" : "shortest", has_path ? format->answer : "");
    struct config config;
    struct error error;
    rules_init(&sample->rules);
    assert_ok(config_parse(&config, "y", yaml.data, yaml.length, &error), &error);
    bool ok = rules_configure(&sample->rules, config_get_root(&config), &error);
    require(ok || (format->path == PATH_BOARDS && strstr(error.message, "another move")), "%s: %s",
            yaml.data, error.message);
    config_release(&config);
    text_release(&yaml);
    sample->one_line = string_equals(templates->solvable, "P") || templates->solvable[0] == 'm';

    for (size_t i = 0; i < count; i++) {
        struct tiles *tiles = &sample->starts[i];
        *tiles = puzzle.goal;
        for (int swaps = draw_below(5) ? 1 + draw_below(4) : 0; swaps > 0; swaps--) {
            int a = draw_below(CELLS), b = draw_below(CELLS), tile = tiles->cells[a];
            tiles->cells[a] = tiles->cells[b];
            tiles->cells[b] = tile;
        }
        struct board start, goal;
        board_init(&start, 2, 3, tiles->cells);
        board_init(&goal, 2, 3, puzzle.goal.cells);
        case_list_add(&sample->cases, &start, &goal, 0);
        board_release(&start);
        board_release(&goal);
    }
    return ok;
}

static void sample_release(struct sample *sample)
{
    case_list_release(&sample->cases);
    rules_release(&sample->rules);
}

/* Returns a random shortest path. */
static struct claim make_correct_claim(struct tiles tiles)
{
    struct claim claim = {.solvable = naive_get_distance(&puzzle, &tiles) < UNREACHABLE};
    while (claim.solvable && naive_get_distance(&puzzle, &tiles) > 0) {
        struct tiles next = tiles;
        int move = draw_below(4);
        if (naive_move(&puzzle, &next, move) &&
            naive_get_distance(&puzzle, &next) < naive_get_distance(&puzzle, &tiles)) {
            tiles = next;
            claim.moves[claim.length++] = move;
        }
    }
    claim.count = claim.length;
    return claim;
}

static void add_separator(const struct sample *sample, struct text *text)
{
    static const char *const separators[] = {" ", ", ", "','", "\t", "，", "] [", "\r\n", ",\n  "};
    if (sample->format->path != PATH_LETTERS && !(sample->format->joined && draw_below(2)))
        text_add(text, separators[draw_below(COUNT_OF(separators) - (sample->one_line ? 2 : 0))]);
}

static void add_board(const struct sample *sample, const struct tiles *tiles, struct text *text)
{
    text_add(text, sample->format->size_line);
    for (int cell = 0; cell < CELLS; cell++) {
        text_add_number(text, tiles->cells[cell]);
        add_separator(sample, text);
    }
}

/* An impossible move comes only at the goal, whose blank is in the bottom right corner. */
static void add_path(const struct sample *sample, struct tiles tiles, const struct claim *claim,
                     struct text *text)
{
    enum path_format path = sample->format->path;
    bool brackets = path != PATH_LETTERS && draw_below(2);
    text_add(text, brackets ? "[" : "");
    if (path == PATH_BOARDS)
        add_board(sample, &tiles, text);
    for (int i = 0; i < claim->length; i++) {
        struct tiles before = tiles;
        int move = claim->moves[i], moved = 1;
        if (move < 0)
            tiles = (struct tiles){{2, 1, 3, 4, 0, 5}};
        else
            naive_move(&puzzle, &tiles, move);
        for (int cell = 0; move >= 0 && cell < CELLS; cell++)
            moved = tiles.cells[cell] == 0 ? before.cells[cell] : moved;
        if (path == PATH_BOARDS)
            add_board(sample, &tiles, text);
        else if (path == PATH_TILES)
            text_add_number(text, moved);
        else
            text_add(text, sample->format->words[move < 0 ? 1 : move]);
        add_separator(sample, text);
    }
    text_add(text, brackets ? "]" : "");
}

static void add_claim(const struct sample *sample, size_t index, const struct claim *claim,
                      struct text *text)
{
    static const char *const noise[] = {"",
                                        "",
                                        "max_depth: 7\n",
                                        "cost: high\n",
                                        "took 0.5 steps\n",
                                        "Updating via_points\n",
                                        "深度 showcase 9\n"};
    const struct template_set *templates = sample->templates;
    bool is_solved = claim->length == 0 && naive_get_distance(&puzzle, &sample->starts[index]) == 0;
    char *copy = string_copy(!claim->solvable                 ? templates->unsolvable
                             : is_solved && templates->solved ? templates->solved
                                                              : templates->solvable);
    char *lines[MAX_LINES], *remaining = copy;
    size_t count = 0;
    while ((lines[count] = strtok_r(remaining, "\n", &remaining)))
        count++;
    for (size_t i = 1; templates->ignore && i < count; i++) {
        size_t other = 1 + (size_t)draw_below(i);
        char *line = lines[i];
        lines[i] = lines[other];
        lines[other] = line;
    }
    for (size_t i = 0; i < count; i++) {
        for (const char *cursor = lines[i]; *cursor; cursor++) {
            if (*cursor == 'P')
                add_path(sample, sample->starts[index], claim, text);
            else if (*cursor == 'C' || *cursor == 'N' || *cursor == 'E')
                text_add_number(text, *cursor == 'C'   ? (long)index + 1
                                      : *cursor == 'N' ? claim->count
                                                       : 77);
            else if (*cursor != ' ' || !templates->ignore || cursor[-1] != ':' || draw_below(2))
                text_add_char(text, *cursor);
        }
        text_printf(text, "\n%s", templates->ignore ? DRAW_FROM(noise) : "");
    }
    free(copy);
}

/* Appends an answer with `fault`, if that is possible. Returns the expected reason. */
static enum reason add_faulty_claim(const struct sample *sample, size_t index, enum fault fault,
                                    struct text *text)
{
    struct claim claim = make_correct_claim(sample->starts[index]);
    enum reason reason = REASON_NONE;
    bool has_path = claim.solvable && (claim.length > 0 || !sample->templates->solved);
    if (fault == DETOUR && has_path) {
        claim.moves[claim.length++] = 0;
        claim.moves[claim.length++] = 1;
        claim.count += 2;
        reason = sample->rules.accept == ACCEPT_ANY ? REASON_NONE : REASON_NOT_SHORTEST;
    } else if (fault == SHORT && claim.length > 1) {
        claim.count = --claim.length;
        reason = REASON_NOT_AT_GOAL;
    } else if (fault == ILLEGAL && claim.length > 0) {
        claim.moves[claim.length++] = -1;
        claim.count++;
        reason = REASON_ILLEGAL_MOVE;
    } else if (fault == MISCOUNT && has_path && strchr(sample->templates->solvable, 'N')) {
        claim.count++;
        reason = REASON_WRONG_COUNT;
    } else if (fault == FLIPPED && claim.solvable) {
        claim.solvable = false;
        reason = REASON_IS_SOLVABLE;
    } else if (fault == TWO_ANSWERS && sample->templates->ignore) {
        struct claim other = claim;
        other.solvable = !claim.solvable || (claim.length > 0 && draw_below(2));
        other.length -= other.solvable && claim.solvable;
        bool other_first = draw_below(2);
        add_claim(sample, index, other_first ? &other : &claim, text);
        claim = other_first ? claim : other;
        reason = REASON_CONFLICTING_ANSWERS;
    } else if (sample->templates->ignore && draw_below(4) == 0) {
        add_claim(sample, index, &claim, text); /* the same answer twice is harmless */
    }
    add_claim(sample, index, &claim, text);
    return reason;
}

/* Checks an output against the oracle's verdict, and returns the checker's reason. */
static enum reason assert_verdict(const struct sample *sample, const struct text *output,
                                  bool right)
{
    struct text answer = {};
    for (size_t i = 0; i < sample->cases.count; i++)
        add_faulty_claim(sample, i, NO_FAULT, &answer);
    struct check_request request = {.rules = &sample->rules,
                                    .cases = &sample->cases,
                                    .answer = byte_source_from_bytes(answer.data, answer.length),
                                    .output = byte_source_from_bytes(output->data, output->length)};
    struct check_result result;
    check_output(&request, &result);
    require(result.verdict == (right ? CHECK_AC : CHECK_WA), "%s, %s\njury:\n%soutput:\n%s\n%s",
            sample->format->answer, sample->templates->solvable, answer.data,
            text_get_string(output), message_get_text(&result.message));
    enum reason reason = result.reason;
    check_result_release(&result);
    text_release(&answer);
    return reason;
}

TEST(an_answer_with_a_known_fault_gets_that_reason)
{
    int seen[REASON_WRONG_EXPANDED + 1] = {};
    for (int round = 0; round < round_count; round++) {
        struct sample sample;
        size_t count = 1 + (size_t)draw_below(MAX_CASES), faulty = (size_t)draw_below(count);
        if (sample_init(&sample, &DRAW_FROM(formats), &DRAW_FROM(template_sets), count)) {
            struct text output = {};
            enum reason expected = REASON_NONE;
            for (size_t i = 0; i < count; i++) {
                enum reason reason = add_faulty_claim(
                    &sample, i, i == faulty ? draw_below(FAULT_COUNT) : NO_FAULT, &output);
                expected = i == faulty ? reason : expected;
            }
            enum reason reason = assert_verdict(&sample, &output, expected == REASON_NONE);
            require(reason == expected || !sample.templates->labelled, "%s, not %s:\n%s",
                    reason_to_string(reason), reason_to_string(expected), output.data);
            seen[expected]++;
            text_release(&output);
        }
        sample_release(&sample);
    }
    static const enum reason covered[] = {
        REASON_NONE,        REASON_NOT_SHORTEST, REASON_NOT_AT_GOAL,        REASON_ILLEGAL_MOVE,
        REASON_WRONG_COUNT, REASON_IS_SOLVABLE,  REASON_CONFLICTING_ANSWERS};
    for (size_t i = 0; i < COUNT_OF(covered); i++)
        assert_true(seen[covered[i]] > round_count / 200);
}

/* Returns the value of a string of digits, or -1. */
static long naive_parse_number(const char *word)
{
    return word && strlen(word) < 9 && !word[strspn(word, "0123456789")] ? strtol(word, nullptr, 10)
                                                                         : -1;
}

static bool naive_read_board(char **remaining, char *word, struct tiles *tiles)
{
    for (int cell = 0; cell < CELLS; cell++) {
        word = cell ? strtok_r(nullptr, " ", remaining) : word;
        tiles->cells[cell] = (int)naive_parse_number(word);
        if (tiles->cells[cell] < 0 || (tiles->cells[cell] == 0 && word[1]))
            return false;
    }
    return true;
}

/* Applies the move whose result matches the output. Returns false if there is none. */
static bool naive_apply_step(const struct format *format, char **remaining, char *word,
                             struct tiles *tiles)
{
    struct tiles reported;
    if (format->path == PATH_BOARDS && !naive_read_board(remaining, word, &reported))
        return false;
    for (int move = 0; move < 4; move++) {
        struct tiles next = *tiles;
        if (!naive_move(&puzzle, &next, move))
            continue;
        int blank = 0;
        while (blank < CELLS - 1 && tiles->cells[blank])
            blank++;
        if (format->path == PATH_WORDS   ? string_equals(word, format->words[move])
            : format->path == PATH_TILES ? naive_parse_number(word) == next.cells[blank]
                                         : memcmp(&reported, &next, sizeof next) == 0) {
            *tiles = next;
            return true;
        }
    }
    return false;
}

/* For one solvable board, under "{count}\n{path}". It changes the text. */
static bool naive_judge_list(const struct sample *sample, char *text)
{
    text += strspn(text, " \t\r\n");
    if (!isdigit((unsigned char)*text) || (*text == '0' && isdigit((unsigned char)text[1])))
        return false;
    for (char *cursor = text; (cursor = strstr(cursor, "，"));)
        memset(cursor, ' ', strlen("，"));
    for (char *cursor = text; (cursor = strpbrk(cursor, "\t\r\n,'[]"));)
        *cursor = ' ';
    char *remaining = nullptr;
    long count = naive_parse_number(strtok_r(text, " ", &remaining)), length = 0;
    struct tiles tiles = sample->starts[0], first;
    if (sample->format->path == PATH_BOARDS &&
        (!naive_read_board(&remaining, strtok_r(nullptr, " ", &remaining), &first) ||
         memcmp(&first, &tiles, sizeof first) != 0))
        return false;
    for (char *word; (word = strtok_r(nullptr, " ", &remaining)); length++)
        if (!naive_apply_step(sample->format, &remaining, word, &tiles))
            return false;
    return naive_get_distance(&puzzle, &tiles) == 0 && count == length &&
           (sample->rules.accept == ACCEPT_ANY ||
            length == naive_get_distance(&puzzle, &sample->starts[0]));
}

TEST(a_mutated_list_is_judged_as_a_naive_judge_does)
{
    static const char *const noise[] = {"", "", " ", "\n", ",", "]", "0", "2", "5", "Up", "t", "."};
    int accepted = 0;
    for (int round = 0; round < round_count; round++) {
        struct sample sample;
        sample_init(&sample, &formats[draw_below(3)], &template_sets[1], 1);
        struct text output = {}, mutated = {};
        add_faulty_claim(&sample, 0, draw_below(4) ? NO_FAULT : DETOUR, &output);
        size_t offset = (size_t)draw_below(output.length), end = offset + (size_t)draw_below(2);
        text_printf(&mutated, "%.*s%s%s", (int)offset, output.data, DRAW_FROM(noise),
                    output.data + end);
        if (naive_get_distance(&puzzle, &sample.starts[0]) < UNREACHABLE) {
            char *copy = string_copy(mutated.data);
            accepted += !assert_verdict(&sample, &mutated, naive_judge_list(&sample, copy));
            free(copy);
        }
        text_release(&output);
        text_release(&mutated);
        sample_release(&sample);
    }
    assert_true(accepted > round_count / 20);
}

static bool naive_is_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* For "cost: {count}" and "no way": tries every offset, and requires every match to be `right`. */
static bool naive_judge_labels(const char *text, long right)
{
    int found = 0;
    for (const char *cursor = text; *cursor; cursor++) {
        long reported = -2;
        if (cursor > text && naive_is_word(cursor[-1]))
            continue;
        if (string_starts_with(cursor, "cost:")) {
            const char *digits = cursor + 5 + strspn(cursor + 5, " \n");
            const char *end = digits + strspn(digits, "0123456789");
            if (end > digits && (*digits != '0' || end == digits + 1) && !naive_is_word(*end) &&
                !(*end == '.' && isdigit((unsigned char)end[1])))
                reported = strtol(digits, nullptr, 10);
        } else if (string_starts_with(cursor, "no") && strspn(cursor + 2, " ") > 0) {
            const char *second = cursor + 2 + strspn(cursor + 2, " ");
            reported =
                string_starts_with(second, "way") && !naive_is_word(second[3]) ? -1 : reported;
        }
        if (reported != -2 && reported != right)
            return false;
        found += reported == right;
    }
    return found > 0;
}

TEST(labels_are_found_as_a_naive_search_finds_them)
{
    static const struct template_set templates = {"cost: N", "no way", nullptr, true, true};
    static const char *const fragments[] = {"cost:", "cost: ", "cost",   ":", " ",
                                            " ",     "\n",     "max_",   "0", "1",
                                            ".",     "no ",    "no way", "-", "way"};
    int accepted = 0;
    for (int round = 0; round < round_count; round++) {
        struct sample sample;
        sample_init(&sample, &formats[0], &templates, 1);
        long distance = naive_get_distance(&puzzle, &sample.starts[0]);
        struct text output = {};
        for (int count = 1 + draw_below(12); count > 0; count--) {
            if (draw_below(4) == 0)
                text_printf(&output, "%s%ld", draw_below(2) ? "cost: " : "", distance);
            else
                text_add(&output, DRAW_FROM(fragments));
        }
        bool right =
            naive_judge_labels(text_get_string(&output), distance == UNREACHABLE ? -1 : distance);
        accepted += !assert_verdict(&sample, &output, right);
        text_release(&output);
        sample_release(&sample);
    }
    assert_true(accepted > round_count / 20);
}

int main(void)
{
    round_count = is_full_run() ? 20000 : 2000;
    naive_compute_distances(&puzzle);
    random_init_text(&stream, "formats");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_with_a_known_fault_gets_that_reason),
        cmocka_unit_test(a_mutated_list_is_judged_as_a_naive_judge_does),
        cmocka_unit_test(labels_are_found_as_a_naive_search_finds_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
