// XXH3, for telling whether large contents are the same. Files hold these sums, so the formula
// never changes.
#ifndef DIORAMA_CORE_HASH_H
#define DIORAMA_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

// To hash several things together, pass each result on as the next `seed`; start with 0.
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);

#endif
