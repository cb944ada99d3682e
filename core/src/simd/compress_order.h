/* For backends with no compress instruction: entry m lists the set bits of m, a nibble each. */

#define BIT(m, i) ((m) >> (i)&1u)
#define PUSH(m, i, rest) ((rest) << 4 * BIT(m, i) | (i)*BIT(m, i))
#define ORDER(m) \
    PUSH(m, 0,   \
         PUSH(m, 1, PUSH(m, 2, PUSH(m, 3, PUSH(m, 4, PUSH(m, 5, PUSH(m, 6, PUSH(m, 7, 0u))))))))
#define ORDER4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDER16(m) ORDER4(m), ORDER4((m) + 4), ORDER4((m) + 8), ORDER4((m) + 12)
#define ORDER64(m) ORDER16(m), ORDER16((m) + 16), ORDER16((m) + 32), ORDER16((m) + 48)

static const uint32_t compress_order[256] = {ORDER64(0u), ORDER64(64u), ORDER64(128u),
                                             ORDER64(192u)};

#undef BIT
#undef PUSH
#undef ORDER
#undef ORDER4
#undef ORDER16
#undef ORDER64
