/* The agents' policies, and their counter-based random numbers: a draw is a hash of the seed, the
 * tick and the agent's number. */
#ifndef HM_POLICY_H
#define HM_POLICY_H

#include "kernels/kernel.h"

/* One hash serves this many ticks of a policy that draws a direction, at a nibble each. */
#define TICKS_PER_HASH 8

INLINE uint32_t tick_key(uint64_t seed, uint64_t tick)
{
    uint64_t z = seed;
    for (int round = 0; round < 2; round++, z += tick * 0x9e3779b97f4a7c15u) {
        z = (z ^ z >> 32) * 0xd6e8feb86659fd93u;
        z = (z ^ z >> 32) * 0xd6e8feb86659fd93u;
    }
    return (uint32_t)((z ^ z >> 32) * 0xd6e8feb86659fd93u >> 32);
}

INLINE vu hash_agents(vu agents, uint32_t key)
{
    vu h = agents * 0x9e3779b9u ^ key;
    h = (h ^ h >> 16) * 0x21f0aaadu;
    h = (h ^ h >> 15) * 0x735a2d97u;
    return h ^ h >> 15;
}

INLINE bool draws(hm_policy policy)
{
    return policy != HM_POLICY_CHASE && policy != HM_POLICY_FIRST_FREE &&
           policy != HM_POLICY_CHOSEN;
}

/* Where in the stream of hashes a tick's draw is. */
struct draw {
    uint64_t hash;
    uint32_t shift;
};

INLINE struct draw draw_for(hm_policy policy, uint64_t tick)
{
    if (policy == HM_POLICY_UNIFORM)
        return (struct draw){tick, 8};
    return (struct draw){tick / TICKS_PER_HASH, (uint32_t)(tick % TICKS_PER_HASH) * 4};
}

/* Those of a cell's `moves` that a policy may take. */
INLINE vi allowed_moves(hm_policy policy, vi moves, vi heading)
{
    return policy == HM_POLICY_CHOSEN ? moves & (vi)shift_left((vu)splat_i(1), heading) : moves;
}

/* The first of `moves` from the drawn direction on, going round. */
INLINE vi next_free_direction(int32_t directions, vi moves, vi random)
{
    /* With 4 directions, a word for each draw has two bits for each set of moves. */
    static const uint32_t by_draw[8] = {0x12131210, 0x5a5f5a50, 0xaaffaa10, 0xffff1210,
                                        0x12131210, 0x5a5f5a50, 0xaaffaa10, 0xffff1210};
    if (directions == 4)
        return lookup8((const int32_t *)by_draw, random) >> (moves + moves) & 3;
    const vi drawn = random & 7;
    return (drawn + trailing_zeros((vu)((moves | moves << 8) >> drawn))) & 7;
}

/* The direction that a policy takes among `moves`; anything where there are none. */
INLINE vi choose(hm_policy policy, int32_t directions, vi moves, vi random, vi heading)
{
    if (policy == HM_POLICY_UNIFORM) {
        vi skip = random * count_ones((vu)moves) >> 24;
        for (int32_t i = 0; i < directions - 1; i++)
            moves = pick_i(less_i(splat_i(i), skip), moves & (moves - 1), moves);
    }
    if (policy != HM_POLICY_RANDOM && policy != HM_POLICY_PERSISTENT)
        return trailing_zeros((vu)moves);
    vi direction = next_free_direction(directions, moves, random);
    if (policy == HM_POLICY_PERSISTENT)
        direction = pick_i(is_odd(moves >> min_i(heading, splat_i(8))), heading, direction);
    return direction;
}

#endif
