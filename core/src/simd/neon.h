/* Four lanes of AArch64 NEON. simd.h says what each operation does. */
#include <arm_neon.h>

#define F(v) ((float32x4_t)(v))
#define I(v) ((int32x4_t)(v))
#define U(v) ((uint32x4_t)(v))
#define B(v) ((uint8x16_t)(v))

/* clang-format off */
INLINE unsigned lane_bits(vmask m)       { return vaddvq_u32(U(m) & (uint32x4_t){1, 2, 4, 8}); }
INLINE vf pick(vmask m, vf a, vf b)      { return (vf)vbslq_f32(U(m), F(a), F(b)); }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi)vbslq_s32(U(m), I(a), I(b)); }
INLINE vf min_f(vf a, vf b)              { return (vf)vminq_f32(F(a), F(b)); }
INLINE vf max_f(vf a, vf b)              { return (vf)vmaxq_f32(F(a), F(b)); }
INLINE vi min_i(vi a, vi b)              { return (vi)vminq_s32(I(a), I(b)); }
INLINE vi max_i(vi a, vi b)              { return (vi)vmaxq_s32(I(a), I(b)); }
INLINE vu max_u(vu a, vu b)              { return (vu)vmaxq_u32(U(a), U(b)); }
INLINE vu shift_left(vu a, vi n)         { return (vu)vshlq_u32(U(a), I(min_i(n, 32 + (vi){0}))); }
INLINE vf floor_f(vf a)                  { return (vf)vrndmq_f32(F(a)); }
INLINE vf sqrt_f(vf a)                   { return (vf)vsqrtq_f32(F(a)); }
INLINE vi floor_i(vf a)                  { return (vi)vcvtmq_s32_f32(F(a)); }
INLINE float least_lane(vf a)            { return vminvq_f32(F(a)); }
INLINE int32_t sum_lanes(vi a)           { return vaddvq_s32(I(a)); }
INLINE vi leading_zeros(vu a)            { return (vi)vclzq_u32(U(a)); }
INLINE vi trailing_zeros(vu a)           { return 32 - leading_zeros(~a & (a - 1)); }
INLINE vi count_ones(vu a)               { return (vi)vpaddlq_u16(vpaddlq_u8(vcntq_u8(B(a)))); }
INLINE vi shuffle_bytes(vi a, vi bytes)  { return (vi)vqtbl1q_u8(B(a), B(bytes)); }
INLINE vi bytes_of(vi index)             { return (index & 7) * 0x04040404 + 0x03020100; }
/* clang-format on */

#include "four_lanes.h"

INLINE vi lookup8(const int32_t *table, vi index)
{
    uint8x16x2_t halves = {{B(vld1q_s32(table)), B(vld1q_s32(table + 4))}};
    return (vi)vqtbl2q_u8(halves, B(bytes_of(index)));
}

INLINE vi load_bytes(const uint8_t *from)
{
    return (vi){from[0], from[1], from[2], from[3]};
}

#undef F
#undef I
#undef U
#undef B
