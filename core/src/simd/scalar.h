/* One lane of plain C. simd.h says what each operation does. */
#include <math.h>

/* clang-format off */
INLINE unsigned lane_bits(vmask m)        { return m; }
INLINE vi pick_i(vmask m, vi a, vi b)     { return b ^ ((a ^ b) & -(vi)m); }
INLINE vf pick(vmask m, vf a, vf b)       { return m ? a : b; }
INLINE vf min_f(vf a, vf b)               { return a < b ? a : b; }
INLINE vf max_f(vf a, vf b)               { return a > b ? a : b; }
INLINE vi min_i(vi a, vi b)               { return a < b ? a : b; }
INLINE vi max_i(vi a, vi b)               { return a > b ? a : b; }
INLINE vu max_u(vu a, vu b)               { return a > b ? a : b; }
INLINE vf sqrt_f(vf a)                    { return sqrtf(a); }
INLINE vi floor_i(vf a)                   { return (vi)a - (a < (vf)(vi)a); }
INLINE vf floor_f(vf a)                   { return (vf)floor_i(a); }
INLINE vf to_float(vi a)                  { return (vf)a; }
INLINE vf abs_f(vf a)                     { return fabsf(a); }
INLINE float least_lane(vf a)             { return a; }
INLINE int32_t sum_lanes(vi a)            { return a; }
INLINE vi leading_zeros(vu a)             { return zeros_above_64((uint64_t)a << 32 | 1u << 31); }
INLINE vi trailing_zeros(vu a)            { return zeros_below_64(a | (uint64_t)1 << 32); }
INLINE vi count_ones(vu a)                { return ones_in(a); }
INLINE vu funnel(vu low, vu high, int n)  { return (vu)(((uint64_t)high << 32 | low) >> n); }
INLINE vu shift_left(vu a, vi n)          { return n < 32 ? a << n : 0; }
INLINE vi lookup8(const int32_t *t, vi i) { return t[i & 7]; }
INLINE vi permute(vi a, vi index)         { (void)index; return a; }
INLINE vi permute4(vi a, vi index)        { return permute(a, index); }
INLINE vi compress(vmask m, vi a)         { (void)m; return a; }
INLINE vi load_bytes(const uint8_t *p)    { return *p; }
INLINE void store_bytes(uint8_t *p, vi a) { *p = (uint8_t)a; }
/* clang-format on */

INLINE vi gather(const void *base, vi offset)
{
    vi word;
    memcpy(&word, (const char *)base + offset, sizeof word);
    return word;
}
