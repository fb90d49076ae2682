/* Seeded random numbers, the same on every platform. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

/* SplitMix64. */
static inline uint64_t random_bits(rng *r)
{
    uint64_t z = r->state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline int random_below(rng *r, int limit)
{
    return (int)(random_bits(r) % (uint64_t)limit);
}

static inline bool one_in(rng *r, int odds)
{
    return random_below(r, odds) == 0;
}

static inline double random_between(rng *r, double low, double high)
{
    return low + (high - low) * (double)(random_bits(r) >> 11) / 9007199254740992.0;
}

#endif
