#include "reference/pdb/huge_alloc.h"

#include <sys/mman.h>

#include "common/text/units.h"

static size_t round_to_huge_pages(size_t bytes)
{
    size_t huge = 2 * MIB;
    return bytes < huge ? bytes : (bytes + huge - 1) / huge * huge;
}

static void *map_pages(size_t bytes, int protection, int flags, int descriptor)
{
    void *pages = mmap(nullptr, round_to_huge_pages(bytes), protection, flags, descriptor, 0);
    if (pages == MAP_FAILED)
        return nullptr;
    madvise(pages, round_to_huge_pages(bytes), MADV_HUGEPAGE);
    return pages;
}

void *huge_alloc(size_t bytes)
{
    return map_pages(bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

void *huge_map_file(int descriptor, size_t bytes)
{
    return map_pages(bytes, PROT_READ, MAP_SHARED, descriptor);
}

void huge_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, round_to_huge_pages(bytes));
}
