/* Four lanes of AArch64 NEON. simd.h says what each operation does. */
#include <arm_neon.h>

#include "compress_order.h"

typedef vi vmask;

#define F(v) ((float32x4_t)(v))
#define I(v) ((int32x4_t)(v))
#define U(v) ((uint32x4_t)(v))
#define B(v) ((uint8x16_t)(v))

/* clang-format off */
INLINE vmask less(vf a, vf b)            { return a < b; }
INLINE vmask at_most(vf a, vf b)         { return a <= b; }
INLINE vmask equal(vf a, vf b)           { return a == b; }
INLINE vmask less_i(vi a, vi b)          { return a < b; }
INLINE vmask equal_i(vi a, vi b)         { return a == b; }
INLINE vmask both(vmask a, vmask b)      { return a & b; }
INLINE vmask either(vmask a, vmask b)    { return a | b; }
INLINE vmask without(vmask a, vmask b)   { return a & ~b; }
INLINE unsigned lane_bits(vmask m)       { return vaddvq_u32(U(m) & (uint32x4_t){1, 2, 4, 8}); }
INLINE vf pick(vmask m, vf a, vf b)      { return (vf)vbslq_f32(U(m), F(a), F(b)); }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi)vbslq_s32(U(m), I(a), I(b)); }
INLINE vf min_f(vf a, vf b)              { return (vf)vminq_f32(F(a), F(b)); }
INLINE vf max_f(vf a, vf b)              { return (vf)vmaxq_f32(F(a), F(b)); }
INLINE vi min_i(vi a, vi b)              { return (vi)vminq_s32(I(a), I(b)); }
INLINE vi max_i(vi a, vi b)              { return (vi)vmaxq_s32(I(a), I(b)); }
INLINE vu max_u(vu a, vu b)              { return (vu)vmaxq_u32(U(a), U(b)); }
INLINE vu shift_left(vu a, vi n)         { return (vu)vshlq_u32(U(a), I(min_i(n, 32 + (vi){0}))); }
INLINE vf sqrt_f(vf a)                   { return (vf)vsqrtq_f32(F(a)); }
INLINE vi floor_i(vf a)                  { return (vi)vcvtmq_s32_f32(F(a)); }
INLINE float least_lane(vf a)            { return vminvq_f32(F(a)); }
INLINE int32_t sum_lanes(vi a)           { return vaddvq_s32(I(a)); }
INLINE vi leading_zeros(vu a)            { return (vi)vclzq_u32(U(a)); }
INLINE vi trailing_zeros(vu a)           { return 32 - leading_zeros(~a & (a - 1)); }
INLINE vi count_ones(vu a)               { return (vi)vpaddlq_u16(vpaddlq_u8(vcntq_u8(B(a)))); }
INLINE vu funnel(vu low, vu high, int n) { return low >> n | high << 1 << (31 - n); }
/* clang-format on */

INLINE vi gather(const void *base, vi offset)
{
    int32_t words[4];
    for (int i = 0; i < 4; i++)
        memcpy(&words[i], (const char *)base + offset[i], sizeof *words);
    return (vi){words[0], words[1], words[2], words[3]};
}

/* Table instructions work on bytes: these are the four of each lane that `index` names. */
INLINE uint8x16_t bytes_of(vu index)
{
    return B((index & 7) * 0x04040404 + 0x03020100);
}

INLINE vi lookup8(const int32_t *table, vi index)
{
    uint8x16x2_t halves = {{B(vld1q_s32(table)), B(vld1q_s32(table + 4))}};
    return (vi)vqtbl2q_u8(halves, bytes_of((vu)index));
}

INLINE vi permute(vi a, vi index)
{
    return (vi)vqtbl1q_u8(B(a), bytes_of((vu)index));
}

INLINE vi compress(vmask keep, vi a)
{
    vu order = compress_order[lane_bits(keep)] + (vu){0};
    return permute(a, (vi)(order >> (vu){0, 4, 8, 12}));
}

INLINE vi load_bytes(const uint8_t *from)
{
    return (vi){from[0], from[1], from[2], from[3]};
}

INLINE void store_bytes(uint8_t *to, vi a)
{
    vu packed = (vu)vqtbl1q_u8(B(a), B(((vu){0x0c080400})));
    memcpy(to, &packed, 4);
}

#undef F
#undef I
#undef U
#undef B
