/* BLAKE2b-256 over a sequence of fields: the key of every cache, and the source of every seed. */
#pragma once

#include <sodium.h>
#include <stdint.h>

constexpr int DIGEST_BYTES = 32;

struct digest {
    unsigned char bytes[DIGEST_BYTES];
    char hex[2 * DIGEST_BYTES + 1];
};

struct hash {
    crypto_generichash_state state;
};

void hash_init(struct hash *hash);
/* Eight bytes, the least significant first. */
void hash_add_number(struct hash *hash, int64_t number);
/* Adds `count` as a number, then the bytes, so that field boundaries are unambiguous. */
void hash_add(struct hash *hash, const void *bytes, size_t count);
void hash_add_string(struct hash *hash, const char *string);
struct digest hash_finish(struct hash *hash);

/* The digest of one field. */
struct digest hash_bytes(const void *bytes, size_t count);
/* The same for the contents of `descriptor`. False if it is not a readable regular file. */
[[nodiscard]] bool hash_file(int descriptor, struct digest *digest);
