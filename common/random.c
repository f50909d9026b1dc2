#include "common/random.h"

#include <string.h>

#include "common/bits.h"

void random_init(struct random *random, const struct digest *seed)
{
    *random = (struct random){{}};
    for (size_t i = 0; i < DIGEST_BYTES; i++)
        random->state[i / 8] |= (uint64_t)seed->bytes[i] << (8 * (i % 8));
}

void random_init_text(struct random *random, const char *seed)
{
    struct digest digest = hash_bytes(seed, strlen(seed));
    random_init(random, &digest);
}

uint64_t random_draw(struct random *random)
{
    const uint64_t a = random->state[0], b = random->state[1];
    const uint64_t c = random->state[2] ^ a, d = random->state[3] ^ b;
    *random = (struct random){{a ^ d, b ^ c, c ^ b << 17, rotate_left(d, 45)}};
    return rotate_left(b * 5, 7) * 9;
}

uint64_t random_draw_below(struct random *random, uint64_t bound)
{
    /* The lowest 2^64 mod bound values would favour small results, so they are drawn again. */
    uint64_t threshold = (0 - bound) % bound;
    uint64_t value = random_draw(random);
    while (value < threshold)
        value = random_draw(random);
    return value % bound;
}
