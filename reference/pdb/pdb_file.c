#include "reference/pdb/pdb_file.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "common/bits.h"
#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/text/units.h"
#include "reference/pdb/huge_alloc.h"

/* Raise this with any change to the numbering of entries or to the checksum. */
constexpr int FORMAT = 1;
constexpr int LANES = 8;
constexpr int BLOCK_WORDS = 2 * MIB / sizeof(uint64_t);

static const char cache_kind[] = "patterns";

struct checksum_job {
    const uint64_t *words;
    size_t count;
    uint64_t seed;
    _Atomic uint64_t sum;
};

/* A bijection in `lane` and in `word`, so corruption within one word is always detected. With one
 * multiplication, a flip of a word's top bit could be cancelled by two flips in the next word. */
static inline uint64_t mix_word(uint64_t lane, uint64_t word)
{
    lane += word * UINT64_C(0xc2b2ae3d27d4eb4f);
    return rotate_left(lane, 31) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Seeded with the block's index, so that reordered blocks are detected. */
static bool checksum_block(void *context, size_t block, int)
{
    struct checksum_job *job = context;
    size_t index = block * BLOCK_WORDS;
    size_t end = MIN(index + BLOCK_WORDS, job->count);
    uint64_t lanes[LANES] = {}, sum = mix_word(job->seed, block);
    for (; index + LANES <= end; index += LANES) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = mix_word(lanes[lane], job->words[index + lane]);
    }
    for (; index < end; index++)
        sum = mix_word(sum, job->words[index]);
    for (size_t lane = 0; lane < LANES; lane++)
        sum = mix_word(sum, lanes[lane]);
    job->sum += sum;
    return true;
}

/* Seeded with the key, so that a renamed file is detected. */
static uint64_t compute_checksum(const struct pdb *pdb, const void *bits, int jobs)
{
    const struct pdb_key *key = &pdb->key;
    const int key_fields[] = {FORMAT, key->rows, key->columns, key->blank, (int)key->cells};
    struct checksum_job job = {.words = bits, .count = pdb_get_size(pdb) / sizeof(uint64_t)};
    for (size_t i = 0; i < COUNT_OF(key_fields); i++)
        job.seed = mix_word(job.seed, (uint64_t)key_fields[i]);
    (void)parallel_for(jobs, (job.count + BLOCK_WORDS - 1) / BLOCK_WORDS, checksum_block, &job);
    return job.sum;
}

/* Returns nullptr if there is no cache directory. */
static char *get_cache_path(const struct pdb_key *key)
{
    CLEANUP(pointer_free) char *directory = cache_make_directory(cache_kind);
    if (!directory)
        return nullptr;
    return string_printf("%s/%dx%d-%d-%04x.v%d", directory, key->rows, key->columns, key->blank,
                         key->cells, FORMAT);
}

bool pdb_file_check_directory(struct error *error)
{
    CLEANUP(pointer_free) char *directory = cache_make_directory(cache_kind);
    return (directory && access(directory, W_OK) == 0) ||
           fail(error, ERROR_INTERNAL, "solver.cache-not-writable",
                "cannot keep tables: set XDG_CACHE_HOME to a writable directory");
}

bool pdb_file_exists(const struct pdb_key *key)
{
    CLEANUP(pointer_free) char *path = get_cache_path(key);
    return path && path_is_file(path);
}

bool pdb_file_load(struct pdb *pdb, int jobs)
{
    CLEANUP(pointer_free) char *path = get_cache_path(&pdb->key);
    CLEANUP(descriptor_close)
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    struct stat status;
    uint64_t stored;
    size_t bytes = pdb_get_size(pdb);
    if (descriptor < 0 || fstat(descriptor, &status) != 0 ||
        (size_t)status.st_size != bytes + sizeof stored ||
        pread(descriptor, &stored, sizeof stored, (off_t)bytes) != sizeof stored)
        return false;
    void *bits = huge_map_file(descriptor, bytes);
    if (!bits || compute_checksum(pdb, bits, jobs) != stored) {
        huge_free(bits, bytes);
        return false;
    }
    pdb->bits = bits;
    return true;
}

bool pdb_file_save(const struct pdb *pdb, int jobs, struct error *error)
{
    CLEANUP(pointer_free) char *path = get_cache_path(&pdb->key);
    if (!path)
        return fail(error, ERROR_INTERNAL, "solver.no-cache-directory",
                    "there is no cache directory");
    struct atomic_file file;
    if (!atomic_file_init(&file, path, error))
        return false;
    uint64_t sum = compute_checksum(pdb, pdb->bits, jobs);
    /* Unbuffered, the table goes out in one write and the kernel can keep it on huge pages. */
    setvbuf(file.stream, nullptr, _IONBF, 0);
    fwrite(pdb->bits, 1, pdb_get_size(pdb), file.stream);
    fwrite(&sum, sizeof sum, 1, file.stream);
    return atomic_file_commit(&file, error);
}
