/* Four lanes of WebAssembly's SIMD128. simd.h says what each operation does. */
#include <wasm_simd128.h>

#define V(v) ((v128_t)(v))

/* clang-format off */
INLINE unsigned lane_bits(vmask m)       { return (unsigned)wasm_i32x4_bitmask(V(m)); }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi)wasm_v128_bitselect(V(a), V(b), V(m)); }
INLINE vf pick(vmask m, vf a, vf b)      { return (vf)pick_i(m, (vi)a, (vi)b); }
INLINE vf min_f(vf a, vf b)              { return (vf)wasm_f32x4_pmin(V(b), V(a)); }
INLINE vf max_f(vf a, vf b)              { return (vf)wasm_f32x4_pmax(V(b), V(a)); }
INLINE vi min_i(vi a, vi b)              { return (vi)wasm_i32x4_min(V(a), V(b)); }
INLINE vi max_i(vi a, vi b)              { return (vi)wasm_i32x4_max(V(a), V(b)); }
INLINE vu max_u(vu a, vu b)              { return (vu)wasm_u32x4_max(V(a), V(b)); }
INLINE vf floor_f(vf a)                  { return (vf)wasm_f32x4_floor(V(a)); }
INLINE vf sqrt_f(vf a)                   { return (vf)wasm_f32x4_sqrt(V(a)); }
INLINE vi shuffle_bytes(vi a, vi bytes)  { return (vi)wasm_i8x16_swizzle(V(a), V(bytes)); }
INLINE vi minus_or_zero(vi a, vi b)      { return (vi)wasm_u16x8_sub_sat(V(a), V(b)); }
/* clang-format on */

INLINE vi bytes_of(vi index)
{
    const v128_t first = V((vu)index << 2);
    return (vi)wasm_i8x16_shuffle(first, first, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12,
                                  12) |
           0x03020100;
}

#include "four_lanes.h"
#include "zeros_by_float.h"

INLINE vi floor_i(vf a)
{
    return (vi)wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor(V(a)));
}

INLINE float least_lane(vf a)
{
    a = min_f(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return min_f(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

INLINE int32_t sum_lanes(vi a)
{
    a += __builtin_shufflevector(a, a, 2, 3, 0, 1);
    return (a + __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

/* Lanes cannot shift by different counts, so this multiplies by a power of two. Each of its bytes
 * is looked up by how far the count is past that byte, and a byte beyond the table gives 0. */
INLINE vu shift_left(vu a, vi n)
{
    const v128_t powers = wasm_u8x16_const(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
    const v128_t count = V(min_i(n, 32 + (vi){0}));
    const v128_t in_each_byte =
        wasm_i8x16_shuffle(count, count, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    const v128_t past_byte = wasm_i8x16_sub(in_each_byte, wasm_i32x4_const_splat(0x18100800));
    return a * (vu)wasm_i8x16_swizzle(powers, past_byte);
}

INLINE vi count_ones(vu a)
{
    return (vi)wasm_u32x4_extadd_pairwise_u16x8(
        wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(V(a))));
}

/* A swizzle gives 0 for a lane that is not in its half of the table. */
INLINE vi lookup8(const int32_t *table, vi index)
{
    return permute((vi)wasm_v128_load(table), index & 7) |
           permute((vi)wasm_v128_load(table + 4), (index & 7) ^ 4);
}

INLINE vi load_bytes(const uint8_t *from)
{
    return (vi)wasm_u32x4_extend_low_u16x8(
        wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
}

#undef V
