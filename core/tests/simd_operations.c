/* Compiled once for each backend, as a kernel is. */
#include "simd_operations.h"

#include "kernels/kernel.h"

/* `k` is the first of a vector's operands. */
#define A load(in->a + k)
#define B load(in->b + k)
#define MAYBE_NAN load(in->a_or_nan + k)
#define I load_i(in->i + k)
#define J load_i(in->j + k)
#define TRUTH(mask) pick_i(mask, splat_i(1), splat_i(0))

/* Adding 0 hides the sign of a zero, on which simd.h lets backends differ. */
#define ANY_LANE (I & (LANES - 1))

#define EACH_LANEWISE(X)                                                     \
    X(less, TRUTH(less(MAYBE_NAN, B)))                                       \
    X(at_most, TRUTH(at_most(MAYBE_NAN, B)))                                 \
    X(equal, TRUTH(equal(MAYBE_NAN, B)))                                     \
    X(less_i, TRUTH(less_i(I, J)))                                           \
    X(equal_i, TRUTH(equal_i(I, J)))                                         \
    X(both, TRUTH(both(is_odd(I), is_odd(J))))                               \
    X(either, TRUTH(either(is_odd(I), is_odd(J))))                           \
    X(without, TRUTH(without(is_odd(I), is_odd(J))))                         \
    X(lane_bits, (int32_t)lane_bits(is_odd(I)) >> lane_numbers() & 1)        \
    X(pick, as_bits(pick(is_odd(I), MAYBE_NAN, B)))                          \
    X(pick_i, pick_i(less(A, B), I, J))                                      \
    X(min_f, as_bits(min_f(A, B) + 0.0f))                                    \
    X(max_f, as_bits(max_f(A, B) + 0.0f))                                    \
    X(min_i, min_i(I, J))                                                    \
    X(max_i, max_i(I, J))                                                    \
    X(max_u, (vi)max_u((vu)I, (vu)J))                                        \
    X(abs_f, as_bits(abs_f(A)))                                              \
    X(sqrt_f, as_bits(sqrt_f(abs_f(A))))                                     \
    X(floor_i, floor_i(load(in->small + k)))                                 \
    X(floor_f, as_bits(floor_f(load(in->small + k)) + 0.0f))                 \
    X(to_float, as_bits(to_float(I)))                                        \
    X(leading_zeros, min_i(leading_zeros((vu)I), splat_i(32)))               \
    X(trailing_zeros, min_i(trailing_zeros((vu)I), splat_i(32)))             \
    X(count_ones, count_ones((vu)I))                                         \
    X(funnel, (vi)funnel((vu)I, (vu)J, (int)(k / MOST_LANES % 32)))          \
    X(shift_left, (vi)shift_left((vu)I, J &INT32_MAX))                       \
    X(gather, gather(in->j + OPERANDS / 2, (I & 1023) - 512))                \
    X(lookup8, lookup8(in->j, I))                                            \
    X(lookup32, look_up_32(in->j, I & 31))                                   \
    X(permute, permute(lane_numbers(), ANY_LANE) - ANY_LANE)                 \
    X(permute4, permute4(lane_numbers() & 3, I) - (I & (LANES > 1 ? 3 : 0))) \
    X(load_bytes, load_bytes((const uint8_t *)in->i + k))

/* A backend with no lookup32 gives what that must equal. */
INLINE vi look_up_32(const int32_t *table, vi index)
{
#ifdef HAS_LOOKUP32
    vu held[32 / LANES];
    memcpy(held, table, sizeof held);
    return (vi)lookup32(held, index);
#else
    return gather(table, index * 4);
#endif
}

#define OPERATION(name) static void run_##name(const struct operands *in, int32_t *results)

#define LANEWISE(name, expression)                   \
    OPERATION(name)                                  \
    {                                                \
        for (size_t k = 0; k < OPERANDS; k += LANES) \
            store_i(results + k, expression);        \
    }
EACH_LANEWISE(LANEWISE)

OPERATION(least_lane)
{
    for (size_t group = 0; group < OPERANDS; group += MOST_LANES) {
        float least = INFINITY;
        for (size_t k = group; k < group + MOST_LANES; k += LANES)
            least = fminf(least, least_lane(A) + 0.0f);
        memcpy(results + group, &least, sizeof least);
    }
}

OPERATION(sum_lanes)
{
    for (size_t k = 0; k < OPERANDS; k += LANES)
        results[k / MOST_LANES] += sum_lanes(I >> 8);
}

OPERATION(compress)
{
    size_t count = 0;
    for (size_t k = 0; k < OPERANDS; k += LANES) {
        append_i(results + count, is_odd(I), J);
        count += count_lanes(is_odd(I));
    }
    memset(results + count, 0, MOST_LANES * sizeof *results);
}

/* Partial loads and stores take each length up to MOST_LANES in turn. This is how much of that is
 * left at `k`. What lies past it must load as 0, and must not be stored to. */
static size_t part_left(size_t k)
{
    const size_t length = 1 + k / MOST_LANES % MOST_LANES, done = k % MOST_LANES;
    return length > done ? length - done : 0;
}

OPERATION(load_some)
{
    for (size_t k = 0; k < OPERANDS; k += LANES)
        store_i(results + k, part_left(k) ? load_some(in->i + k, part_left(k)) : splat_i(0));
}

OPERATION(store_some)
{
    for (size_t k = 0; k < OPERANDS; k += LANES)
        if (part_left(k))
            store_some(results + k, I, part_left(k));
}

OPERATION(store_some_bytes)
{
    for (size_t k = 0; k < OPERANDS; k += LANES)
        if (part_left(k))
            store_some_bytes((uint8_t *)results + k, I & 0xff, part_left(k));
}

#define ROW(name, unused) {#name, run_##name},

const struct operation KERNEL(operations)[] = {
    {"least_lane", run_least_lane}, {"sum_lanes", run_sum_lanes},
    {"compress", run_compress},     {"load_some", run_load_some},
    {"store_some", run_store_some}, {"store_some_bytes", run_store_some_bytes},
    EACH_LANEWISE(ROW){0},
};
