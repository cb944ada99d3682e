/* One lane of plain C. simd.h says what each operation does. */
#include <math.h>

typedef bool vmask;

/* clang-format off */
INLINE vmask less(vf a, vf b)            { return a[0] < b[0]; }
INLINE vmask at_most(vf a, vf b)         { return a[0] <= b[0]; }
INLINE vmask equal(vf a, vf b)           { return a[0] == b[0]; }
INLINE vmask less_i(vi a, vi b)          { return a[0] < b[0]; }
INLINE vmask equal_i(vi a, vi b)         { return a[0] == b[0]; }
INLINE vmask both(vmask a, vmask b)      { return a & b; }
INLINE vmask either(vmask a, vmask b)    { return a | b; }
INLINE vmask without(vmask a, vmask b)   { return a & !b; }
INLINE unsigned lane_bits(vmask m)       { return m; }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi){m ? a[0] : b[0]}; }
INLINE vf pick(vmask m, vf a, vf b)      { return (vf){m ? a[0] : b[0]}; }
INLINE vf min_f(vf a, vf b)              { return (vf){a[0] < b[0] ? a[0] : b[0]}; }
INLINE vf max_f(vf a, vf b)              { return (vf){a[0] > b[0] ? a[0] : b[0]}; }
INLINE vi min_i(vi a, vi b)              { return (vi){a[0] < b[0] ? a[0] : b[0]}; }
INLINE vi max_i(vi a, vi b)              { return (vi){a[0] > b[0] ? a[0] : b[0]}; }
INLINE vf sqrt_f(vf a)                   { return (vf){sqrtf(a[0])}; }
INLINE float least_lane(vf a)            { return a[0]; }
INLINE vi leading_zeros(vu a)            { return (vi){__builtin_clz(a[0] | 1)}; }
INLINE vi trailing_zeros(vu a)           { return (vi){__builtin_ctz(a[0] | 1u << 31)}; }
INLINE vi count_ones(vu a)               { return (vi){__builtin_popcount(a[0])}; }
INLINE vi lookup8(const int32_t *t, vi i) { return (vi){t[i[0] & 7]}; }
INLINE vi compress(vmask m, vi a)        { (void)m; return a; }
INLINE vi load_bytes(const uint8_t *p)   { return (vi){*p}; }
INLINE void store_bytes(uint8_t *p, vi a) { *p = (uint8_t)a[0]; }
/* clang-format on */

INLINE vi floor_i(vf a)
{
    int32_t whole = (int32_t)a[0];
    return (vi){whole - (a[0] < (float)whole)};
}

INLINE vu funnel(vu low, vu high, int shift)
{
    return (vu){(uint32_t)(((uint64_t)high[0] << 32 | low[0]) >> shift)};
}

INLINE vi gather(const void *base, vi offset)
{
    int32_t word;
    memcpy(&word, (const char *)base + offset[0], sizeof word);
    return (vi){word};
}
