/* Four lanes of WebAssembly's SIMD128. simd.h says what each operation does. */
#include <wasm_simd128.h>

typedef vi vmask;

#define V(v) ((v128_t)(v))

/* clang-format off */
INLINE vmask less(vf a, vf b)            { return a < b; }
INLINE vmask at_most(vf a, vf b)         { return a <= b; }
INLINE vmask equal(vf a, vf b)           { return a == b; }
INLINE vmask less_i(vi a, vi b)          { return a < b; }
INLINE vmask equal_i(vi a, vi b)         { return a == b; }
INLINE vmask both(vmask a, vmask b)      { return a & b; }
INLINE vmask either(vmask a, vmask b)    { return a | b; }
INLINE vmask without(vmask a, vmask b)   { return a & ~b; }
INLINE unsigned lane_bits(vmask m)       { return (unsigned)wasm_i32x4_bitmask(V(m)); }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi)wasm_v128_bitselect(V(a), V(b), V(m)); }
INLINE vf pick(vmask m, vf a, vf b)      { return (vf)pick_i(m, (vi)a, (vi)b); }
INLINE vf min_f(vf a, vf b)              { return (vf)wasm_f32x4_pmin(V(b), V(a)); }
INLINE vf max_f(vf a, vf b)              { return (vf)wasm_f32x4_pmax(V(b), V(a)); }
INLINE vi min_i(vi a, vi b)              { return (vi)wasm_i32x4_min(V(a), V(b)); }
INLINE vi max_i(vi a, vi b)              { return (vi)wasm_i32x4_max(V(a), V(b)); }
INLINE vu max_u(vu a, vu b)              { return (vu)wasm_u32x4_max(V(a), V(b)); }
INLINE vf sqrt_f(vf a)                   { return (vf)wasm_f32x4_sqrt(V(a)); }
INLINE vu funnel(vu low, vu high, int n) { return low >> n | high << 1 << (31 - n); }
/* clang-format on */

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

/* Lanes cannot count zeros, but a conversion to float gives 127 + the place of the top bit, and
 * 256 more if that is the sign. */
INLINE vi sign_and_exponent(vu a)
{
    return (vi)((vu)wasm_f32x4_convert_i32x4(V(a)) >> 23);
}

INLINE vi leading_zeros(vu a)
{
    /* Clearing the bit below the top one keeps the conversion from rounding up. */
    return max_i(127 + 31 - sign_and_exponent(a & ~(a >> 1)), (vi){0});
}

INLINE vi trailing_zeros(vu a)
{
    return (sign_and_exponent(a & -a) - 127) & 0xff;
}

INLINE vi count_ones(vu a)
{
    return (vi)wasm_u32x4_extadd_pairwise_u16x8(
        wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(V(a))));
}

INLINE vi gather(const void *base, vi offset)
{
    const char *bytes = base;
    v128_t words = wasm_v128_load32_zero(bytes + offset[0]);
    words = wasm_v128_load32_lane(bytes + offset[1], words, 1);
    words = wasm_v128_load32_lane(bytes + offset[2], words, 2);
    return (vi)wasm_v128_load32_lane(bytes + offset[3], words, 3);
}

/* A swizzle works on bytes: these are the four of each lane that `index` names. */
INLINE v128_t bytes_of(vi index)
{
    const v128_t first = V((vu)index << 2);
    return V(
        (vu)wasm_i8x16_shuffle(first, first, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12) |
        0x03020100);
}

INLINE vi permute(vi a, vi index)
{
    return (vi)wasm_i8x16_swizzle(V(a), bytes_of(index));
}

/* A swizzle gives 0 for a lane that is not in its half of the table. */
INLINE vi lookup8(const int32_t *table, vi index)
{
    return permute((vi)wasm_v128_load(table), index & 7) |
           permute((vi)wasm_v128_load(table + 4), (index & 7) ^ 4);
}

INLINE vi compress(vmask keep, vi a)
{
    enum { A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c };
    static const vi orders[16] = {{A},    {A},       {B},       {A, B},      {C},    {A, C},
                                  {B, C}, {A, B, C}, {D},       {A, D},      {B, D}, {A, B, D},
                                  {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    return (vi)wasm_i8x16_swizzle(V(a), V(orders[lane_bits(keep)]));
}

INLINE vi load_bytes(const uint8_t *from)
{
    return (vi)wasm_u32x4_extend_low_u16x8(
        wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
}

INLINE void store_bytes(uint8_t *to, vi a)
{
    wasm_v128_store32_lane(
        to, wasm_i8x16_shuffle(V(a), V(a), 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0);
}

#undef V
