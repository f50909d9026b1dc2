/* Decodes a path, in any of its formats, from an answer into a replay. */
#ifndef CHECKER_PATH_DECODER_H
#define CHECKER_PATH_DECODER_H

#include <stdint.h>

#include "checker/replay.h"
#include "checker/scanner.h"
#include "puzzle/tile_names.h"

/* Where a list ends, besides at text that is not a move. A path of letters ignores these. */
struct path_limits {
    long max_moves; /* or NO_LIMIT */
    bool one_line;
    /* Brackets and quotes between the last spacing and the text that stops the path are left
     * unread, because they may open the next line of a template. */
    bool leave_opening;
};

/* Why an answer could not be read. */
enum mismatch {
    MISMATCH_NONE,
    MISMATCH_END,         /* nothing was left to read */
    MISMATCH_TEXT,        /* in the template's own text */
    MISMATCH_NUMBER,      /* in a {count} or {expanded} */
    MISMATCH_PATH,        /* at text that is not a move, or where a first board should be */
    MISMATCH_BOARD,       /* a board is incomplete; the scanner is at the missing tile */
    MISMATCH_FIRST_BOARD, /* the first board, in `tiles`, is not the start */
    MISMATCH_NO_LINE,     /* a template line was not found among the other text */
    /* From here on, the output holds two answers that disagree. */
    MISMATCH_TWO_KINDS,
    MISMATCH_TWO_COUNTS,
    MISMATCH_TWO_EXPANDED,
    MISMATCH_TWO_PATHS,
    MISMATCH_CASE_ORDER
};

struct path_decoder {
    const struct rules *rules;
    struct scanner *scanner;
    signed char letter_moves[256]; /* for each byte an enum move, or -1 */
    struct span words[MOVE_COUNT]; /* by the blank's move */
    struct span separator;
    bool ignore_case;

    /* The state of the last path decoded. */
    struct path_limits limits;
    bool line_ended;
    uint64_t checksum; /* of its moves, to compare two paths without keeping them */
    int *tiles;        /* of the last board read */
    size_t tile_capacity;
    struct tile_text blank; /* on a board of that size */
    long boards_read;       /* complete boards only */
};

void path_decoder_init(struct path_decoder *decoder, const struct rules *rules,
                       struct scanner *scanner);
/* For hints: matches letters case-insensitively. */
void path_decoder_ignore_case(struct path_decoder *decoder);
void path_decoder_release(struct path_decoder *decoder);

/* Reads one path from `start` into `replay`, which the caller has started. With a NULL replay it
 * only computes the checksum. */
enum mismatch path_decode(struct path_decoder *decoder, const struct board *start,
                          struct path_limits limits, struct replay *replay);

/* Returns the enum move for the letter `byte`, or -1. */
static inline int path_decoder_get_move(const struct path_decoder *decoder, int byte)
{
    return byte == EOF ? -1 : decoder->letter_moves[byte];
}

#endif
