#include "reference/pdb/frontier.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"

void frontier_reset(struct frontier *frontier, int bound, int max_estimate)
{
    if (!frontier->blocks) {
        frontier->blocks = ALLOCATE(struct frontier_block, FRONTIER_BLOCKS);
        frontier->nodes = malloc(FRONTIER_NODES * sizeof *frontier->nodes);
    }
    frontier->used_blocks = 0;
    frontier->bound = bound;
    frontier->max_estimate = frontier->nodes ? max_estimate : 0;
    frontier->partial = false;
}

void frontier_release(struct frontier *frontier)
{
    free(frontier->nodes);
    free(frontier->blocks);
}

/* Returns a block with free capacity, or nullptr if nodes of this estimate are being dropped. */
static struct frontier_block *get_open_block(struct frontier *frontier,
                                             struct frontier_writer *writer, int estimate)
{
    struct frontier_block *open = writer->open[estimate];
    if (open && open->count < BLOCK_NODES)
        return open;
    size_t index = FRONTIER_BLOCKS;
    if (estimate <= frontier->max_estimate && frontier->used_blocks < FRONTIER_BLOCKS)
        index = frontier->used_blocks++;
    if (index >= FRONTIER_BLOCKS)
        return nullptr;
    frontier->blocks[index] =
        (struct frontier_block){frontier->nodes + index * BLOCK_NODES, 0, estimate};
    return writer->open[estimate] = &frontier->blocks[index];
}

void frontier_add(struct frontier *frontier, struct frontier_writer *writer,
                  const struct pdb_node *nodes, size_t count, int estimate)
{
    writer->offered[estimate] += count;
    for (size_t copied = 0, batch_size; copied < count; copied += batch_size) {
        struct frontier_block *block = get_open_block(frontier, writer, estimate);
        if (!block) {
            if (!frontier->partial) /* avoids contention for the cache line */
                frontier->partial = true;
            return;
        }
        batch_size = MIN(count - copied, BLOCK_NODES - block->count);
        memcpy(block->nodes + block->count, nodes + copied, batch_size * sizeof *nodes);
        block->count += batch_size;
    }
}

static int compare_blocks(const void *a, const void *b)
{
    return ((const struct frontier_block *)a)->estimate -
           ((const struct frontier_block *)b)->estimate;
}

void frontier_sort(struct frontier *frontier)
{
    qsort(frontier->blocks, frontier_count_blocks(frontier), sizeof *frontier->blocks,
          compare_blocks);
}

size_t frontier_count_blocks(const struct frontier *frontier)
{
    return MIN(frontier->used_blocks, FRONTIER_BLOCKS);
}
