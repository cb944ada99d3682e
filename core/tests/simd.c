/* Holds each vector operation of each backend against the scalar one. It needs only libc, so that
 * it can be cross-built and run under an emulator. */
#include <math.h>
#include <stdio.h>

#include "fixtures.h"
#include "simd_operations.h"

/* The build lists its backends in EACH_BACKEND. */
#define BACKEND(name) extern const struct operation hm_operations_##name[];
EACH_BACKEND
#undef BACKEND

static const struct operation *operations_of(hm_backend backend)
{
#define BACKEND(name)                                 \
    if (strcmp(hm_backend_name(backend), #name) == 0) \
        return hm_operations_##name;
    EACH_BACKEND
#undef BACKEND
    abort();
}

/* Bits of every length and place, with runs of ones, where counting by conversion goes wrong. */
static int32_t draw_bits(uint64_t *seed)
{
    uint32_t bits = draw(seed, 3) ? draw(seed, UINT32_MAX) : UINT32_MAX;
    bits >>= draw(seed, 2) ? draw(seed, 32) : 0;
    bits <<= draw(seed, 2) ? draw(seed, 32) : 0;
    return draw(seed, 20) ? (int32_t)bits : 0;
}

static float draw_number(uint64_t *seed)
{
    const float edges[] = {0.0f, -0.0f, 0x1p-149f, -0x1p-149f, 1, -1, INFINITY, -INFINITY};
    if (draw(seed, 4) == 0)
        return edges[draw(seed, COUNT(edges))];
    const float number = draw_float(seed, -4, 4);
    return draw(seed, 2) ? number : ldexpf(number, draw_between(seed, -140, 120));
}

static void draw_operands(uint64_t *seed, struct operands *in)
{
    for (size_t k = 0; k < OPERANDS; k++) {
        in->a[k] = draw_number(seed);
        in->b[k] = draw(seed, 5) ? draw_number(seed) : in->a[k];
        in->a_or_nan[k] = draw(seed, 8) ? in->a[k] : NAN;
        in->small[k] = fabsf(in->a[k]) < 0x1p30f ? in->a[k] : draw_float(seed, -(1 << 25), 1 << 25);
        in->i[k] = draw_bits(seed);
        in->j[k] = draw(seed, 5) ? draw_bits(seed) : in->i[k];
    }
}

static int count_failures(hm_backend backend, const struct operands *in)
{
    const struct operation *operations = operations_of(backend);
    int failures = 0;
    for (size_t n = 0; operations[n].name; n++) {
        int32_t got[OPERANDS + MOST_LANES] = {0}, expected[OPERANDS + MOST_LANES] = {0};
        operations[n].run(in, got);
        hm_operations_scalar[n].run(in, expected);
        for (size_t k = 0; k < COUNT(got); k++) {
            if (got[k] != expected[k]) {
                printf("%s, %s, result %zu: 0x%08x, not 0x%08x\n", operations[n].name,
                       hm_backend_name(backend), k, (unsigned)got[k], (unsigned)expected[k]);
                failures++;
                break;
            }
        }
    }
    return failures;
}

/* With an argument, the best backend must be the one that it names. */
int main(int argc, char **argv)
{
    static struct operands in;
    uint64_t seed = 1;
    int failures = argc > 1 && strcmp(argv[1], hm_backend_name(hm_backend_best())) != 0;
    for (int round = 0; round < 16 && failures == 0; round++) {
        draw_operands(&seed, &in);
        FOR_EACH_BACKEND (backend)
            failures += count_failures(backend, &in);
    }
    return failures > 0;
}
