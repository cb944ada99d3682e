/* Eight lanes of AVX2. simd.h says what each operation does. */
#include <immintrin.h>

#define HAS_LOOKUP32
#define HAS_TALLY
#define Y(v) ((__m256i)(v))

/* clang-format off */
INLINE unsigned lane_bits(vmask m)       { return (unsigned)_mm256_movemask_ps((vf)m); }
INLINE vf pick(vmask m, vf a, vf b)      { return _mm256_blendv_ps(b, a, (vf)m); }
INLINE vi pick_i(vmask m, vi a, vi b)    { return (vi)pick(m, (vf)a, (vf)b); }
INLINE vf min_f(vf a, vf b)              { return _mm256_min_ps(a, b); }
INLINE vf max_f(vf a, vf b)              { return _mm256_max_ps(a, b); }
INLINE vi min_i(vi a, vi b)              { return (vi)_mm256_min_epi32(Y(a), Y(b)); }
INLINE vi max_i(vi a, vi b)              { return (vi)_mm256_max_epi32(Y(a), Y(b)); }
INLINE vu max_u(vu a, vu b)              { return (vu)_mm256_max_epu32(Y(a), Y(b)); }
INLINE vu shift_left(vu a, vi n)         { return (vu)_mm256_sllv_epi32(Y(a), Y(n)); }
INLINE vf floor_f(vf a)                  { return _mm256_floor_ps(a); }
INLINE vf sqrt_f(vf a)                   { return _mm256_sqrt_ps(a); }
INLINE vi floor_i(vf a)                  { return (vi)_mm256_cvttps_epi32(_mm256_floor_ps(a)); }
INLINE vi permute(vi a, vi index)        { return (vi)_mm256_permutevar8x32_epi32(Y(a), Y(index)); }
INLINE vi permute4(vi a, vi index)       { return (vi)_mm256_permutevar_ps((vf)a, Y(index)); }
INLINE vi minus_or_zero(vi a, vi b)      { return (vi)_mm256_subs_epu16(Y(a), Y(b)); }
/* clang-format on */

#include "zeros_by_float.h"

INLINE vi gather(const void *base, vi offset)
{
    /* This keeps the offsets out of ymm4, which QEMU 7.2 reads as all zeros in a gather. */
    __asm__("" : "+x"(offset) : : "xmm4");
    return (vi)_mm256_i32gather_epi32(base, Y(offset), 1);
}

INLINE float least_lane(vf a)
{
    __m128 half = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    half = _mm_min_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_min_ss(half, _mm_movehdup_ps(half)));
}

INLINE int32_t sum_lanes(vi a)
{
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(Y(a)), _mm256_extracti128_si256(Y(a), 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_srli_epi64(half, 32)));
}

INLINE vu funnel(vu low, vu high, int shift)
{
    return (vu)_mm256_srlv_epi32(Y(low), _mm256_set1_epi32(shift)) |
           (vu)_mm256_sllv_epi32(Y(high), _mm256_set1_epi32(32 - shift));
}

/* A byte shuffle counts each nibble's ones, and the tally keeps a count in each byte. */
INLINE vu tally_ones(vu tally, vu bits)
{
    const __m256i in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return tally + ((vu)_mm256_shuffle_epi8(in_nibble, Y(bits & 0x0f0f0f0f)) +
                    (vu)_mm256_shuffle_epi8(in_nibble, Y(bits >> 4 & 0x0f0f0f0f)));
}

INLINE int32_t sum_tally(vu tally)
{
    const __m256i sums = _mm256_sad_epu8(Y(tally), _mm256_setzero_si256());
    const __m128i half =
        _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_unpackhi_epi64(half, half)));
}

INLINE vi count_ones(vu a)
{
    return (vi)(tally_ones((vu){0}, a) * 0x01010101 >> 24);
}

INLINE vi lookup8(const int32_t *table, vi index)
{
    return permute((vi)_mm256_loadu_si256((const void *)table), index);
}

INLINE vu lookup32(const vu *table, vi index)
{
    vmask odd_eight = (vmask)((vu)index << 28), upper_half = (vmask)((vu)index << 27);
    vi low = pick_i(odd_eight, permute((vi)table[1], index), permute((vi)table[0], index));
    vi high = pick_i(odd_eight, permute((vi)table[3], index), permute((vi)table[2], index));
    return (vu)pick_i(upper_half, high, low);
}

/* AVX2 has no compress instruction. Entry m lists the set bits of m, a nibble each. */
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

INLINE vi compress(vmask keep, vi a)
{
    vu order = compress_order[lane_bits(keep)] + (vu){0};
    return permute(a, (vi)(order >> (vu){0, 4, 8, 12, 16, 20, 24, 28}));
}

INLINE vi load_bytes(const uint8_t *from)
{
    return (vi)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
}

INLINE void store_bytes(uint8_t *to, vi a)
{
    __m128i words =
        _mm_packus_epi32(_mm256_castsi256_si128(Y(a)), _mm256_extracti128_si256(Y(a), 1));
    _mm_storel_epi64((void *)to, _mm_packus_epi16(words, words));
}

#undef Y
