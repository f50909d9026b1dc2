/* The rules of a problem: the `board`, `input` and `answer` sections of puzzle.yaml. */
#ifndef PUZZLE_RULES_H
#define PUZZLE_RULES_H

#include "common/range.h"
#include "puzzle/answer_template.h"
#include "puzzle/board.h"

enum layout { LAYOUT_LINE, LAYOUT_GRID, LAYOUT_PACKED, LAYOUT_PACKED_GRID, LAYOUT_COLUMN };
enum case_framing { CASES_ONE, CASES_COUNTED, CASES_UNTIL_EOF, CASES_UNTIL_ZEROS };
/* The line before each board: nothing, "n" for a square, or "rows columns". */
enum size_line { SIZE_LINE_NONE, SIZE_LINE_SIDE, SIZE_LINE_ROWS_COLUMNS };
enum accept { ACCEPT_ANY, ACCEPT_SHORTEST, ACCEPT_FIRST_SHORTEST };
/* How a path is written. Every format but letters is a list, whose items have separators. */
enum path_format { PATH_LETTERS, PATH_WORDS, PATH_TILES, PATH_BOARDS };
/* The search whose path and count of expanded boards an answer must give. */
enum required_search { REQUIRE_NO_SEARCH, REQUIRE_BFS, REQUIRE_DFS };

enum { MAX_TILE_NAME = 7, MAX_NAMED_TILES = 255 };
enum { NO_LIMIT = -1, MAX_WORD_BYTES = 40, MAX_SEPARATOR_BYTES = 10 };

/* Each member needs a row in the table in rules_fields.c. A copy of the struct borrows the
 * templates and the listed goal, and is not released. */
struct rules {
    struct range rows; /* board.rows: more than one value only with a size line */
    struct range columns;
    bool odd_side; /* at least one side is odd */
    char blank[MAX_TILE_NAME + 1];
    /* board.tiles with a space between the names, or empty. Use both through tile_names.h. */
    char tile_names[MAX_NAMED_TILES * (MAX_TILE_NAME + 1)];
    enum goal_kind goal;
    struct board listed_goal; /* for GOAL_LISTED */

    enum layout layout;
    char tile_separator[8]; /* input.separator: spacing, around at most one punctuation mark */
    enum case_framing cases;
    enum size_line size;
    long max_cases;
    long max_depth;         /* no solvable board needs more moves */
    long min_depth;         /* no solvable board needs fewer moves */
    bool blank_line_before; /* before each case */
    bool blank_line_after;

    struct answer_template *solvable;
    struct answer_template *unsolvable; /* NULL when every input is solvable */
    struct answer_template *solved;     /* NULL when `solvable` serves a solved board too */
    bool ignore_other_text;
    enum path_format path;
    char letters[MOVE_COUNT + 1];               /* up, down, left, right */
    char words[MOVE_COUNT][MAX_WORD_BYTES + 1]; /* in the same order */
    char separator[MAX_SEPARATOR_BYTES + 1];    /* what the jury writes between words or tiles */
    bool moves_name_tile;                       /* answer.moves: tile */
    enum accept accept;
    enum required_search search; /* set only in a group's rules */
    long max_moves;              /* a longer path is too-long */
    long unsolvable_above;       /* a board that needs more moves is answered as unsolvable */
    bool blank_line_between;     /* between answers */
    bool estimate;               /* the program is a heuristic, and the jury gives true distances */
};

/* Sets the defaults of puzzle.yaml. */
void rules_init(struct rules *rules);
void rules_release(struct rules *rules);
/* Replaces one of the rules' templates. `text` may be NULL for none. */
void rules_set_template(struct answer_template **tmpl, const char *text);

/* Initialises `goal` for a board of `rows` x `columns`. Not valid for GOAL_PER_CASE. */
void rules_init_goal(const struct rules *rules, int rows, int columns, struct board *goal);

/* Part of a longer string. */
struct span {
    const char *text;
    size_t length;
};

/* The letter, and the word, that the jury writes for a move of the blank. */
char rules_get_letter(const struct rules *rules, enum move move);
const char *rules_get_word(const struct rules *rules, enum move move);
/* Returns the text that the checker matches: the letter, or the word without enclosing quotes. */
struct span rules_get_move_name(const struct rules *rules, enum move move);
/* The separator without the spacing and punctuation at its ends: "->" for " -> ". */
struct span rules_trim_separator(const struct rules *rules);
/* Whether the name of move `a` is alphabetically before that of `b`. */
bool rules_move_precedes(const struct rules *rules, enum move a, enum move b);
/* The moves in the alphabetical order of their names, which defines "first shortest". */
void rules_get_move_order(const struct rules *rules, enum move order[MOVE_COUNT]);

/* Whether the input has no separator between the tiles, and whether it has a line for each row. */
bool rules_pack_tiles(const struct rules *rules);
bool rules_use_grid(const struct rules *rules);

bool rules_require_path(const struct rules *rules);
bool rules_require_count(const struct rules *rules);
bool rules_require_expanded(const struct rules *rules);
/* Whether the template for solvable boards is {path} and nothing else. */
bool rules_answer_is_bare_path(const struct rules *rules);

#endif
