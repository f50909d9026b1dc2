#include "puzzle/freeform/infer_size.h"

#include <math.h>
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "puzzle/board.h"

/* Statistics of the first rows. In valid input the number of distinct tiles is the number of cells
 * of one board, however many boards were sampled. */
struct row_statistics {
    long width; /* the median */
    long distinct;
    long largest;
};

/* The median of the first three rows' widths, or the greatest if there are fewer rows. */
static long get_median_width(const long widths[3])
{
    long low = widths[0] < widths[1] ? widths[0] : widths[1], high = widths[0] + widths[1] - low;
    if (widths[2] == 0 || widths[2] > high)
        return high;
    return widths[2] > low ? widths[2] : low;
}

/* Whether the first row holds a whole square board of side 3 or more. A row of four tiles could be
 * a 2x2 board by chance, so it does not count. */
static bool is_complete_square(struct row_statistics sample, long width)
{
    struct shape shape = shape_from_cells(width);
    return shape.rows > MIN_INFERRED_SIDE && shape.rows == shape.columns &&
           sample.distinct == width && sample.largest == width - 1;
}

static struct row_statistics sample_rows(struct row_scanner *scanner)
{
    /* A board with tile n has n + 1 tiles, so a valid tile is smaller than the text's length. The
     * margin covers single digits in a very short text. */
    long bound = scanner->end - scanner->cursor + 10;
    CLEANUP(pointer_free) bool *seen = ALLOCATE(bool, bound);
    struct row_statistics sample = {};
    CLEANUP(input_row_release) struct input_row row = {};
    long widths[3] = {}, tiles = 0;
    for (size_t rows = 0; tiles <= 3 * sample.distinct && row_scanner_read(scanner, &row); rows++) {
        if (rows == 1 && (long)row.count != widths[0] && is_complete_square(sample, widths[0]))
            break;
        if (rows < COUNT_OF(widths))
            widths[rows] = (long)row.count;
        tiles += (long)row.count;
        for (size_t i = 0; i < row.count; i++) {
            int tile = row.tiles[i];
            sample.largest = tile > sample.largest ? tile : sample.largest;
            sample.distinct += tile >= bound || !seen[tile];
            if (tile < bound)
                seen[tile] = true;
        }
    }
    sample.width = get_median_width(widths);
    return sample;
}

static struct inferred_size size_from_grid(long rows, long columns)
{
    if (rows < MIN_INFERRED_SIDE || rows > MAX_BOARD_SIDE || columns > MAX_BOARD_SIDE)
        return (struct inferred_size){};
    return (struct inferred_size){{(int)rows, (int)columns}, false};
}

static struct inferred_size size_from_line(long cells)
{
    struct shape shape = shape_from_cells(cells);
    if (shape.rows > 0)
        return (struct inferred_size){shape, shape.rows != shape.columns};
    long side = lround(sqrt((double)cells));
    return size_from_grid(side, side);
}

struct inferred_size infer_size(struct row_scanner scanner)
{
    struct row_statistics sample = sample_rows(&scanner);
    long width = sample.width, distinct = sample.distinct;
    if (width <= 1)
        return size_from_line(distinct);

    bool complete = distinct == sample.largest + 1 && distinct % width == 0;
    if (2 * distinct >= 3 * width) {
        /* Tiles that are no valid board, but within one row of a square, were meant as one. */
        if (!complete && labs(width * width - distinct) <= width)
            return size_from_grid(width, width);
        return size_from_grid((distinct + width / 2) / width, width);
    }
    /* A faulty line that is one tile off a square was meant to be that square. */
    long side = lround(sqrt((double)width));
    return !complete && labs(side * side - width) == 1 ? size_from_grid(side, side)
                                                       : size_from_line(width);
}
