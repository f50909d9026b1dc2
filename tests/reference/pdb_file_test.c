/* Corruption of a cached table must be detected. The file format ignores what the bits mean, so
 * these tables hold random bits and nothing is built. */
#include <fcntl.h>
#include <unistd.h>

#include "common/fs/cache.h"
#include "common/fs/files.h"
#include "common/random.h"
#include "common/text/units.h"
#include "reference/pdb/huge_alloc.h"
#include "reference/pdb/pdb_file.h"
#include "tests/support/unit.h"

static const struct pdb_key tiny = {3, 3, 0, 0x1e}, large = {4, 4, 0, 0xfe};

/* One table, alone in a cache of its own. */
struct fixture {
    char cache_home[32];
    struct pdb *pdb;
    int file;
    off_t size;
};

static bool can_reload(const struct fixture *fixture, int jobs)
{
    struct pdb *pdb = fixture->pdb;
    huge_free(pdb->bits, pdb_get_size(pdb));
    pdb->bits = nullptr;
    return pdb_file_load(pdb, jobs);
}

static int open_only_table(void)
{
    struct error error;
    struct strings names = {};
    char *directory = cache_make_directory("patterns");
    assert_ok(directory_list(directory, &names, &error), &error);
    assert_int_equal(names.count, 1);
    char *path = path_join(directory, names.items[0]);
    int file = open(path, O_RDWR);
    require(file >= 0, "cannot open %s", path);
    free(path);
    free(directory);
    strings_release(&names);
    return file;
}

static void fixture_init(struct fixture *fixture, struct pdb_key key)
{
    struct error error;
    struct random random;
    *fixture = (struct fixture){"/tmp/tilejudge-store-XXXXXX", .pdb = pdb_create(key)};
    require(mkdtemp(fixture->cache_home), "cannot create a directory");
    setenv("XDG_CACHE_HOME", fixture->cache_home, 1);
    random_init_text(&random, "store");
    uint64_t *words = huge_alloc(pdb_get_size(fixture->pdb));
    for (size_t i = 0; i < pdb_get_size(fixture->pdb) / sizeof *words; i++)
        words[i] = random_draw(&random);
    fixture->pdb->bits = (uint8_t *)words;
    assert_ok(pdb_file_save(fixture->pdb, 2, &error), &error);
    fixture->file = open_only_table();
    fixture->size = lseek(fixture->file, 0, SEEK_END);
}

/* Each test reverts its changes, so the table must load again, on any number of jobs. */
static void fixture_release(struct fixture *fixture)
{
    struct error error;
    assert_true(can_reload(fixture, 1) && can_reload(fixture, 3));
    close(fixture->file);
    pdb_destroy(fixture->pdb);
    assert_ok(path_remove(fixture->cache_home, &error), &error);
}

static void flip_bit(const struct fixture *fixture, off_t bit)
{
    uint8_t byte;
    assert_int_equal(pread(fixture->file, &byte, 1, bit / 8), 1);
    byte ^= (uint8_t)(1 << bit % 8);
    assert_int_equal(pwrite(fixture->file, &byte, 1, bit / 8), 1);
}

static void swap_ranges(const struct fixture *fixture, off_t a, off_t b, size_t count)
{
    char *bytes = malloc(2 * count);
    assert_int_equal(pread(fixture->file, bytes, count, a), count);
    assert_int_equal(pread(fixture->file, bytes + count, count, b), count);
    assert_int_equal(pwrite(fixture->file, bytes, count, b), count);
    assert_int_equal(pwrite(fixture->file, bytes + count, count, a), count);
    free(bytes);
}

TEST(a_flip_in_any_byte_is_detected)
{
    struct fixture fixture;
    fixture_init(&fixture, tiny);
    for (off_t bit = 0; bit < fixture.size * 8; bit += 7) {
        flip_bit(&fixture, bit);
        assert_false(can_reload(&fixture, 1));
        flip_bit(&fixture, bit);
    }
    fixture_release(&fixture);
}

/* A carry out of the top bit is lost, which lets a weak checksum miss these. */
TEST(flips_in_the_top_bits_of_two_words_do_not_cancel)
{
    struct fixture fixture;
    fixture_init(&fixture, tiny);
    for (off_t word = 1; word <= 16; word++) {
        for (off_t bit = 0; bit < 64; bit++) {
            const off_t bits[] = {63, word * 64 + 63, word * 64 + bit};
            for (int step = 0; step < 6; step++) {
                flip_bit(&fixture, bits[step % 3]);
                if (step < 3)
                    assert_false(can_reload(&fixture, 1));
            }
        }
    }
    fixture_release(&fixture);
}

TEST(corruption_is_detected_throughout_a_large_table)
{
    struct fixture fixture;
    fixture_init(&fixture, large);
    for (off_t byte = fixture.size - 9; byte >= 0; byte -= 2 * MIB - 8) {
        flip_bit(&fixture, byte * 8);
        assert_false(can_reload(&fixture, 2));
        flip_bit(&fixture, byte * 8);
    }
    for (off_t count = 8; count <= 4 * MIB; count *= 8) {
        swap_ranges(&fixture, 0, count, (size_t)count);
        assert_false(can_reload(&fixture, 2));
        swap_ranges(&fixture, 0, count, (size_t)count);
    }
    fixture_release(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flip_in_any_byte_is_detected),
        cmocka_unit_test(flips_in_the_top_bits_of_two_words_do_not_cancel),
        cmocka_unit_test(corruption_is_detected_throughout_a_large_table),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
