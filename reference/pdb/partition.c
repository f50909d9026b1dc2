#include "reference/pdb/partition.h"

#include "common/memory.h"

/* A layout lists the goal's cells in the standard frame, row by row, with a letter for each
 * pattern. The blank's cell is omitted from its pattern. */
static const struct {
    int rows;
    int columns;
    const char *layouts[TIERS][VIEWS];
} partitions[] = {
    {2, 2, {{"aa bb", "ab ab"}}},
    {3, 2, {{"aa aa bb", "aa bb bb"}}},
    {4, 2, {{"aa aa bb bb", "aa bb bb aa"}}},
    {3, 3, {{"aaa aab bbb", "aab aab abb"}}},
    {5, 2, {{"aa aa aa bb bb", "aa aa bb bb bb"}}},
    {4, 3, {{"aaa aaa bbb bbb", "aab aab abb abb"}}},
    {6, 2, {{"aa aa aa bb bb bb", "aa bb bb bb aa aa"}}},
    {7,
     2,
     {{"aa aa aa cc bb bb bb", "aa aa bb bb bb cc cc"},
      {"aa aa aa aa bb bb bb", "aa aa aa bb bb bb bb"}}},
    {5,
     3,
     {{"aaa aaa ccc bbb bbb", "aac aac aac bbb bbb"},
      {"aaa aaa aab bbb bbb", "aab aab aab abb abb"}}},
    {4,
     4,
     {{"aabb aabb aabb accc", "aaaa aaac bbbc bbbc"},
      {"aaaa aaaa bbbb bbbb", "aabb aabb aabb aabb"}}},
    {8,
     2,
     {{"aa aa aa bb bb bb cc cc", "aa aa bb bb bb cc cc cc"},
      {"aa aa aa aa bb bb bb bb", "aa aa bb bb bb bb aa aa"}}},
};

static const char *find_layout(struct goal_shape shape, enum tier tier, int view)
{
    for (size_t i = 0; i < COUNT_OF(partitions); i++)
        if (partitions[i].rows == shape.rows && partitions[i].columns == shape.columns)
            return partitions[i].layouts[tier][view];
    return nullptr;
}

int partition_list_keys(struct goal_shape shape, enum tier tier, int view,
                        struct pdb_key keys[PDBS_PER_VIEW])
{
    const char *layout = find_layout(shape, tier, view);
    struct pdb_key empty = {shape.rows, shape.columns, shape.blank, 0};
    if (view == 1)
        empty = (struct pdb_key){shape.columns, shape.rows, shape_transpose(shape, shape.blank), 0};
    int count = 0;
    for (int cell = 0; layout && cell < shape.rows * shape.columns; cell++) {
        int index = layout[cell + cell / shape.columns] - 'a';
        while (count <= index)
            keys[count++] = empty;
        if (cell != shape.blank)
            keys[index].cells |= 1u << (view == 1 ? shape_transpose(shape, cell) : cell);
    }
    return count;
}
