/* Sixteen lanes of AVX-512, as in Ice Lake and Zen 4. simd.h says what each operation does. */
#include <immintrin.h>

typedef __mmask16 vmask;

#define HAS_PARTIAL
#define HAS_LOOKUP32
#define Z(v) ((__m512i)(v))

/* clang-format off */
INLINE vmask less(vf a, vf b)            { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE vmask at_most(vf a, vf b)         { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
INLINE vmask equal(vf a, vf b)           { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
INLINE vmask less_i(vi a, vi b)          { return _mm512_cmplt_epi32_mask(Z(a), Z(b)); }
INLINE vmask equal_i(vi a, vi b)         { return _mm512_cmpeq_epi32_mask(Z(a), Z(b)); }
INLINE vmask both(vmask a, vmask b)      { return _kand_mask16(a, b); }
INLINE vmask either(vmask a, vmask b)    { return _kor_mask16(a, b); }
INLINE vmask without(vmask a, vmask b)   { return _kandn_mask16(b, a); }
INLINE unsigned lane_bits(vmask m)       { return _cvtmask16_u32(m); }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi)_mm512_mask_blend_epi32(m, Z(b), Z(a)); }
INLINE vf pick(vmask m, vf a, vf b)      { return _mm512_mask_blend_ps(m, b, a); }
INLINE vf min_f(vf a, vf b)              { return _mm512_min_ps(a, b); }
INLINE vf max_f(vf a, vf b)              { return _mm512_max_ps(a, b); }
INLINE vi min_i(vi a, vi b)              { return (vi)_mm512_min_epi32(Z(a), Z(b)); }
INLINE vi max_i(vi a, vi b)              { return (vi)_mm512_max_epi32(Z(a), Z(b)); }
INLINE vu max_u(vu a, vu b)              { return (vu)_mm512_max_epu32(Z(a), Z(b)); }
INLINE vu shift_left(vu a, vi n)         { return (vu)_mm512_sllv_epi32(Z(a), Z(n)); }
INLINE vf floor_f(vf a)                  { return _mm512_floor_ps(a); }
INLINE vf sqrt_f(vf a)                   { return _mm512_sqrt_ps(a); }
INLINE float least_lane(vf a)            { return _mm512_reduce_min_ps(a); }
INLINE int32_t sum_lanes(vi a)           { return _mm512_reduce_add_epi32(Z(a)); }
INLINE vi leading_zeros(vu a)            { return (vi)_mm512_lzcnt_epi32(Z(a)); }
INLINE vi count_ones(vu a)               { return (vi)_mm512_popcnt_epi32(Z(a)); }
INLINE vi trailing_zeros(vu a)           { return count_ones(~a & (a - 1)); }
INLINE vi permute(vi a, vi index)        { return (vi)_mm512_permutexvar_epi32(Z(index), Z(a)); }
INLINE vi permute4(vi a, vi index)       { return (vi)_mm512_permutevar_ps((vf)a, Z(index)); }
INLINE vi compress(vmask m, vi a)        { return (vi)_mm512_mask_compress_epi32(Z(a), m, Z(a)); }
INLINE vmask low_lanes(size_t count)     { return (vmask)((1u << count) - 1); }
/* clang-format on */

/* Unoptimised, GCC's macros for these two pass -1 as a mask. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

INLINE vi floor_i(vf a)
{
    return (vi)_mm512_cvt_roundps_epi32(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

INLINE vi gather(const void *base, vi offset)
{
    return (vi)_mm512_i32gather_epi32(Z(offset), base, 1);
}

#pragma GCC diagnostic pop

INLINE vu funnel(vu low, vu high, int shift)
{
    return (vu)_mm512_shrdv_epi32(Z(low), Z(high), _mm512_set1_epi32(shift));
}

INLINE vi lookup8(const int32_t *table, vi index)
{
    return (vi)_mm512_permutexvar_epi32(
        Z(index), _mm512_broadcast_i32x8(_mm256_loadu_si256((const void *)table)));
}

INLINE vu lookup32(const vu *table, vi index)
{
    return (vu)_mm512_permutex2var_epi32(Z(table[0]), Z(index), Z(table[1]));
}

INLINE vi load_bytes(const uint8_t *from)
{
    return (vi)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from));
}

INLINE void store_bytes(uint8_t *to, vi a)
{
    _mm_storeu_si128((void *)to, _mm512_cvtepi32_epi8(Z(a)));
}

INLINE vi load_partial(const void *from, size_t count)
{
    return (vi)_mm512_maskz_loadu_epi32(low_lanes(count), from);
}

INLINE void store_partial(void *to, vi a, size_t count)
{
    _mm512_mask_storeu_epi32(to, low_lanes(count), Z(a));
}

INLINE void store_partial_bytes(uint8_t *to, vi a, size_t count)
{
    _mm_mask_storeu_epi8(to, low_lanes(count), _mm512_cvtepi32_epi8(Z(a)));
}

#undef Z
