#include "puzzle/config/answer_config.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "puzzle/characters.h"
#include "puzzle/config/template_check.h"

/* Depth-first search may visit every board: 1.8 million with 10 cells, 240 million with 12. */
constexpr int MAX_DFS_CELLS = 10;

/* Each in the order of its enum. */
static const char *const path_names[] = {"letters", "words", "tiles", "boards", nullptr};
static const char *const accept_names[] = {"any", "shortest", "first-shortest", nullptr};

[[nodiscard]] static bool read_template(struct config_node node, struct answer_template **tmpl,
                                        struct error *error)
{
    const char *text = nullptr;
    if (!config_read_text(node, &text, error))
        return false;
    if (!text)
        return true;
    /* A block under `|` ends with a line break, but one is written after every template anyway. */
    yaml_scalar_style_t style = node.node->data.scalar.style;
    bool is_block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    CLEANUP(pointer_free) char *trimmed = string_copy(text);
    if (is_block && string_ends_with(text, "\n"))
        trimmed[strlen(text) - 1] = '\0';
    rules_set_template(tmpl, trimmed);
    return template_check_text(*tmpl, error) || fail_within_config(error, node);
}

/* As read_template, but `null` removes the template. */
[[nodiscard]] static bool read_optional_template(struct config_node node,
                                                 struct answer_template **tmpl, struct error *error)
{
    if (!config_is_null(node))
        return read_template(node, tmpl, error);
    rules_set_template(tmpl, nullptr);
    return true;
}

[[nodiscard]] static bool read_letters(struct rules *rules, struct config_node node,
                                       struct error *error)
{
    const char *letters = MOVE_LETTERS;
    if (!config_read_text(node, &letters, error))
        return false;
    bool valid = strlen(letters) == MOVE_COUNT && is_one_ascii_word(letters);
    for (int i = 0; valid && i < MOVE_COUNT; i++)
        valid = !strchr(letters + i + 1, letters[i]);
    if (!valid)
        return fail_config(
            error, node, "answer.bad-letters",
            "write four different ASCII characters, for up, down, left and right, as in udlr");
    /* "lrud" is a mistake in the order, not a request that 'l' mean up. */
    int standard = 0, same_axis_count = 0;
    for (int i = 0; i < MOVE_COUNT; i++) {
        int letter = tolower((unsigned char)letters[i]);
        standard += strchr(MOVE_LETTERS, letter) != nullptr;
        same_axis_count += letter == MOVE_LETTERS[i] || letter == MOVE_LETTERS[i ^ 1];
    }
    if (standard == MOVE_COUNT && same_axis_count < MOVE_COUNT)
        return fail_config(error, node, "answer.letter-order",
                           "the order is up, down, left, right; write udlr or UDLR, not %s",
                           letters);
    memcpy(rules->letters, letters, sizeof rules->letters);
    return true;
}

[[nodiscard]] static bool read_word(char word[MAX_WORD_BYTES + 1], struct config_node node,
                                    struct error *error)
{
    const char *text = "";
    if (!config_read_text(node, &text, error))
        return false;
    if (strlen(text) > MAX_WORD_BYTES)
        return fail_config(error, node, "answer.long-word", "a word has at most %d bytes",
                           MAX_WORD_BYTES);
    for (const char *cursor = text; *cursor; cursor++)
        if (iscntrl((unsigned char)*cursor) || (cursor[0] == ' ' && cursor[1] == ' '))
            return fail_config(error, node, "answer.word-spacing",
                               "a word may contain single spaces, but no other whitespace");
    memcpy(word, text, strlen(text) + 1);
    return true;
}

/* Rejects words that are empty, equal, or an ambiguous prefix of another. */
[[nodiscard]] static bool check_words_differ(const struct rules *rules, struct config_node node,
                                             struct error *error)
{
    for (int move = 0; move < MOVE_COUNT; move++) {
        struct span word = rules_get_move_name(rules, (enum move)move);
        if (word.length == 0)
            return fail_config(error, node, "answer.empty-word",
                               "a word needs more than commas, quotes or brackets");
        for (int other = 0; other < MOVE_COUNT; other++) {
            struct span longer = rules_get_move_name(rules, (enum move)other);
            if (other == move || longer.length < word.length ||
                memcmp(longer.text, word.text, word.length) != 0)
                continue;
            if (longer.length == word.length)
                return fail_config(error, node, "answer.repeated-word",
                                   "'%.*s' appears twice; give four different words",
                                   (int)word.length, word.text);
            if (!rules->separator[0] || !is_word_byte(longer.text[word.length]))
                return fail_config(error, node, "answer.word-prefix",
                                   "'%.*s' could be read as the start of '%.*s'", (int)word.length,
                                   word.text, (int)longer.length, longer.text);
        }
    }
    return true;
}

/* Rejects [Left, Right, Up, Down] and the like, which are a mistake in the order. */
[[nodiscard]] static bool check_word_order(const struct rules *rules, struct config_node node,
                                           struct error *error)
{
    static const char *const standard[][MOVE_COUNT] = {{"up", "down", "left", "right"},
                                                       {"上", "下", "左", "右"}};
    for (size_t language = 0; language < COUNT_OF(standard); language++) {
        for (int move = 0; move < MOVE_COUNT; move++) {
            struct span word = rules_get_move_name(rules, (enum move)move);
            /* The two moves of the other axis. Swapping within an axis may be meant. */
            for (int other = (move ^ 2) & 2, end = other + 2; other < end; other++)
                if (strlen(standard[language][other]) == word.length &&
                    strncasecmp(standard[language][other], word.text, word.length) == 0)
                    return fail_config(error, node, "answer.word-order",
                                       "the order is up, down, left, right");
        }
    }
    return true;
}

[[nodiscard]] static bool read_words(struct rules *rules, struct config_node node,
                                     struct error *error)
{
    if (!config_is_present(node))
        return true;
    if (!config_is_list(node) || config_count_items(node) != MOVE_COUNT)
        return fail_config(
            error, node, "answer.word-count",
            "give four words, for up, down, left and right, as in [Up, Down, Left, Right]");
    for (size_t i = 0; i < MOVE_COUNT; i++)
        if (!read_word(rules->words[i], config_get_item(node, i), error))
            return false;
    return check_words_differ(rules, node, error) && check_word_order(rules, node, error);
}

[[nodiscard]] static bool read_separator(struct rules *rules, struct config_node node,
                                         struct error *error)
{
    const char *text = " ";
    if (!config_read_text(node, &text, error))
        return false;
    if (strstr(text, "\\n"))
        return fail_config(error, node, "answer.unquoted-newline",
                           "\\n is a line break only inside \"double quotes\"");
    if (strlen(text) > MAX_SEPARATOR_BYTES)
        return fail_config(error, node, "answer.too-long", "longer than %d bytes",
                           MAX_SEPARATOR_BYTES);
    memcpy(rules->separator, text, strlen(text) + 1);
    struct span bare = rules_trim_separator(rules);
    for (const char *cursor = text; *cursor; cursor++) {
        bool is_inside = cursor >= bare.text && cursor < bare.text + bare.length;
        if (is_word_byte(*cursor) ||
            (iscntrl((unsigned char)*cursor) && *cursor != '\n' && *cursor != '\t') ||
            (is_inside && is_answer_spacing(*cursor)))
            return fail_config(
                error, node, "answer.bad-separator",
                "use spacing and one run of punctuation, such as \", \", \"\\n\" or \" -> \"");
    }
    return rules->path != PATH_TILES || (*text && !string_equals(text, ".")) ||
           fail_config(error, node, "answer.no-separator",
                       "the tiles' numbers would run together; use a space");
}

/* Rejects the keys that rules->path would ignore. */
[[nodiscard]] static bool check_path_keys(const struct rules *rules, struct config_node answer,
                                          struct error *error)
{
    static const struct {
        const char *key;
        enum path_format first, last;
    } uses[] = {{"letters", PATH_LETTERS, PATH_LETTERS},
                {"words", PATH_WORDS, PATH_WORDS},
                {"separator", PATH_WORDS, PATH_TILES},
                {"moves", PATH_LETTERS, PATH_WORDS}};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        struct config_node node = config_get_member(answer, uses[i].key);
        if (config_is_present(node) && (rules->path < uses[i].first || rules->path > uses[i].last))
            return fail_config(error, node, "answer.unused-key",
                               "the path is written as %s; remove this key, or set 'path: %s'",
                               path_names[rules->path], path_names[uses[i].first]);
    }
    return rules->path == PATH_LETTERS || rules_require_path(rules) ||
           fail_config(error, config_get_member(answer, "path"), "answer.no-path",
                       "the answer has no path; add {path} to 'solvable', or remove this key");
}

[[nodiscard]] static bool read_path_format(struct rules *rules, struct config_node answer,
                                           struct error *error)
{
    static const char *const move_kinds[] = {"blank", "tile", nullptr};
    int path = PATH_LETTERS, move_kind = 0;
    if (!config_read_choice(config_get_member(answer, "path"), path_names, &path, error) ||
        !config_read_choice(config_get_member(answer, "moves"), move_kinds, &move_kind, error))
        return false;
    rules->path = (enum path_format)path;
    rules->moves_name_tile = move_kind == 1;
    return check_path_keys(rules, answer, error) &&
           read_letters(rules, config_get_member(answer, "letters"), error) &&
           read_separator(rules, config_get_member(answer, "separator"), error) &&
           read_words(rules, config_get_member(answer, "words"), error);
}

[[nodiscard]] static bool read_accept(struct rules *rules, struct config_node node,
                                      struct error *error)
{
    int accept = (int)rules->accept;
    if (!config_read_choice(node, accept_names, &accept, error))
        return false;
    rules->accept = (enum accept)accept;
    if (!rules_require_path(rules) && (rules->accept == ACCEPT_FIRST_SHORTEST ||
                                       (rules_require_count(rules) && rules->accept == ACCEPT_ANY)))
        return fail_config(error, node, "answer.accept-needs-path",
                           "this key applies to paths, but the answer has none; add {path} to "
                           "'solvable', or remove this key");
    return rules->accept != ACCEPT_FIRST_SHORTEST || rules->path <= PATH_WORDS ||
           fail_config(
               error, node, "answer.unordered-path",
               "only letters and words have an alphabetical order; use 'shortest' for a path of %s",
               path_names[rules->path]);
}

[[nodiscard]] static bool check_templates(const struct rules *rules, struct config_node answer,
                                          struct error *error)
{
    if (!template_check_solvable(rules, error))
        return fail_within_config(error, config_get_member(answer, "solvable"));
    if (!template_check_unsolvable(rules, error))
        return fail_within_config(error, config_get_member(answer, "unsolvable"));
    if (!template_check_solved(rules, error))
        return fail_within_config(error, config_get_member(answer, "solved"));
    return rules_require_path(rules) || rules_require_count(rules) || rules->unsolvable ||
           fail_config(error, config_get_member(answer, "solvable"), "answer.constant",
                       "every board would have this same answer; add {count} or {path}, or set "
                       "'unsolvable'");
}

[[nodiscard]] static bool check_bounds(const struct rules *rules, struct config_node answer,
                                       struct error *error)
{
    if (rules->unsolvable_above != NO_LIMIT && !rules->unsolvable)
        return fail_config(error, config_get_member(answer, "unsolvable_above"),
                           "answer.no-unsolvable",
                           "deeper boards are answered with 'unsolvable', so it cannot be null");
    if (rules->max_moves == NO_LIMIT)
        return true;
    struct config_node max_moves = config_get_member(answer, "max_moves");
    if (!rules_require_path(rules))
        return fail_config(error, max_moves, "answer.limit-needs-path",
                           "this limits a path, but the answer has none; to bound the boards, use "
                           "input.max_depth or answer.unsolvable_above");
    long max_depth = rules->max_depth;
    if (rules->unsolvable_above != NO_LIMIT &&
        (max_depth == NO_LIMIT || rules->unsolvable_above < max_depth))
        max_depth = rules->unsolvable_above;
    return max_depth <= rules->max_moves ||
           fail_config(
               error, max_moves, "answer.low-max-moves",
               "a board that needs %ld moves would have no right answer; allow at least that many",
               max_depth);
}

bool answer_configure(struct rules *rules, struct config_node answer, struct error *error)
{
    static const char *const keys[] = {"solvable",
                                       "unsolvable",
                                       "solved",
                                       "other_text",
                                       "path",
                                       "letters",
                                       "words",
                                       "separator",
                                       "moves",
                                       "accept",
                                       "unsolvable_above",
                                       "blank_line_between",
                                       "max_moves",
                                       "estimate",
                                       nullptr};
    static const char *const other_text_names[] = {"refuse", "ignore", nullptr};
    int other_text = 0;
    if (!config_expect_keys(answer, keys, error) ||
        !read_template(config_get_member(answer, "solvable"), &rules->solvable, error) ||
        !read_optional_template(config_get_member(answer, "unsolvable"), &rules->unsolvable,
                                error) ||
        !read_optional_template(config_get_member(answer, "solved"), &rules->solved, error) ||
        !config_read_choice(config_get_member(answer, "other_text"), other_text_names, &other_text,
                            error))
        return false;
    rules->ignore_other_text = other_text == 1;
    return read_path_format(rules, answer, error) &&
           config_read_number(config_get_member(answer, "max_moves"), 0, MAX_MOVES,
                              &rules->max_moves, error) &&
           config_read_number(config_get_member(answer, "unsolvable_above"), 0, MAX_MOVES,
                              &rules->unsolvable_above, error) &&
           config_read_flag(config_get_member(answer, "blank_line_between"),
                            &rules->blank_line_between, error) &&
           check_templates(rules, answer, error) &&
           read_accept(rules, config_get_member(answer, "accept"), error) &&
           check_bounds(rules, answer, error);
}

[[nodiscard]] static bool check_search(const struct rules *rules, struct config_node node,
                                       struct error *error)
{
    if (rules->search == REQUIRE_BFS)
        return rules_require_path(rules) || rules_require_expanded(rules) ||
               fail_config(error, node, "answer.search-not-shown",
                           "the answer shows nothing of the search; add {path} or {expanded} to "
                           "answer.solvable");
    if (!rules_require_path(rules))
        return fail_config(error, node, "answer.dfs-needs-path",
                           "dfs needs {path} in answer.solvable");
    return (rules->max_moves == NO_LIMIT && rules->unsolvable_above == NO_LIMIT) ||
           fail_config(error, node, "answer.dfs-bounded",
                       "a depth-first path has any length; remove answer.max_moves and "
                       "answer.unsolvable_above");
}

bool answer_configure_group(struct rules *rules, struct config_node group, long cells,
                            struct error *error)
{
    static const char *const search_names[] = {"bfs", "dfs", nullptr};
    struct config_node accept = config_get_member(group, "accept"),
                       search = config_get_member(group, "search");
    if (!config_is_present(search))
        return read_accept(rules, accept, error);
    if (config_is_present(accept))
        return fail_config(error, accept, "answer.search-and-accept",
                           "`search` leaves one right path; remove this key");
    int index = 0;
    if (!config_read_choice(search, search_names, &index, error))
        return false;
    rules->search = (enum required_search)(REQUIRE_BFS + index);
    rules->accept = rules->search == REQUIRE_BFS ? ACCEPT_SHORTEST : ACCEPT_ANY;
    if (rules->search == REQUIRE_DFS && cells > MAX_DFS_CELLS)
        return fail_config(error, search, "answer.dfs-too-large",
                           "dfs may visit every board, so it allows at most %d cells, not %ld; "
                           "give the group a smaller `size`",
                           MAX_DFS_CELLS, cells);
    return check_search(rules, search, error);
}
