#include "common/hash.h"

#include <endian.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* sodium_init picks the fastest code for this processor; the hash is right even if it fails. */
static void init_sodium(void)
{
    [[maybe_unused]] int status = sodium_init();
}

void hash_init(struct hash *hash)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, init_sodium);
    crypto_generichash_init(&hash->state, nullptr, 0, DIGEST_BYTES);
}

void hash_add_number(struct hash *hash, int64_t number)
{
    uint64_t little_endian = htole64((uint64_t)number);
    crypto_generichash_update(&hash->state, (unsigned char *)&little_endian, sizeof little_endian);
}

void hash_add(struct hash *hash, const void *bytes, size_t count)
{
    hash_add_number(hash, (int64_t)count);
    if (count)
        crypto_generichash_update(&hash->state, bytes, count);
}

void hash_add_string(struct hash *hash, const char *string)
{
    hash_add(hash, string, strlen(string));
}

struct digest hash_finish(struct hash *hash)
{
    struct digest digest;
    crypto_generichash_final(&hash->state, digest.bytes, DIGEST_BYTES);
    sodium_bin2hex(digest.hex, sizeof digest.hex, digest.bytes, DIGEST_BYTES);
    return digest;
}

struct digest hash_bytes(const void *bytes, size_t count)
{
    struct hash hash;
    hash_init(&hash);
    hash_add(&hash, bytes, count);
    return hash_finish(&hash);
}

bool hash_file(int descriptor, struct digest *digest)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct hash hash;
    hash_init(&hash);
    hash_add_number(&hash, status.st_size);
    [[gnu::uninitialized]] unsigned char buffer[32768];
    ssize_t count;
    for (off_t offset = 0; (count = pread(descriptor, buffer, sizeof buffer, offset)) > 0;
         offset += count)
        crypto_generichash_update(&hash.state, buffer, (size_t)count);
    *digest = hash_finish(&hash);
    return count == 0;
}
