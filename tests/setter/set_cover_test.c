#include "setter/verify/set_cover.h"

#include "common/random.h"
#include "tests/support/unit.h"

constexpr int SETS = 11;
constexpr int ELEMENTS = 20;
constexpr size_t SPREAD = 57; /* so that the elements span many words */

static int find_minimum_by_brute_force(const unsigned *masks, unsigned all)
{
    int minimum = SETS;
    for (unsigned choice = 0; choice < 1U << SETS; choice++) {
        unsigned covered = 0;
        for (int i = 0; i < SETS; i++)
            covered |= choice >> i & 1 ? masks[i] : 0;
        if (covered == all && __builtin_popcount(choice) < minimum)
            minimum = __builtin_popcount(choice);
    }
    return minimum;
}

TEST(the_cover_is_complete_and_minimal)
{
    struct digest seed = hash_bytes("set cover", 9);
    struct random random;
    random_init(&random, &seed);
    for (uint64_t round = 0; round < 200; round++) {
        struct element_set sets[SETS] = {};
        unsigned masks[SETS] = {}, all = 0, covered = 0;
        for (size_t i = 0; i < SETS; i++) {
            for (size_t element = 0; element < ELEMENTS; element++) {
                if (random_draw_below(&random, 10) < round % 5) {
                    element_set_add(&sets[i], element * SPREAD);
                    masks[i] |= 1U << element;
                }
            }
            all |= masks[i];
        }
        size_t chosen[SETS], count = solve_set_cover(sets, SETS, chosen);
        for (size_t i = 0; i < count; i++)
            covered |= masks[chosen[i]];
        assert_int_equal(covered, all);
        assert_int_equal(count, find_minimum_by_brute_force(masks, all));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_cover_is_complete_and_minimal)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
