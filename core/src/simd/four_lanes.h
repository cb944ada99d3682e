/* What NEON and SIMD128 do alike. The backend supplies shuffle_bytes, whose second vector names a
 * byte of the first for each byte of the answer, and bytes_of, which names a lane's four bytes. */

INLINE vu funnel(vu low, vu high, int n)
{
    return low >> n | high << 1 << (31 - n);
}

INLINE vi gather(const void *base, vi offset)
{
    int32_t words[4];
    UNROLL(4)
    for (int i = 0; i < 4; i++)
        memcpy(&words[i], (const char *)base + offset[i], sizeof *words);
    return (vi){words[0], words[1], words[2], words[3]};
}

INLINE vi permute(vi a, vi index)
{
    return shuffle_bytes(a, bytes_of(index));
}

INLINE vi permute4(vi a, vi index)
{
    return permute(a, index & 3);
}

INLINE vi compress(vmask keep, vi a)
{
    enum { A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c };
    static const vi orders[16] = {{A},    {A},       {B},       {A, B},      {C},    {A, C},
                                  {B, C}, {A, B, C}, {D},       {A, D},      {B, D}, {A, B, D},
                                  {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    return shuffle_bytes(a, orders[lane_bits(keep)]);
}

INLINE void store_bytes(uint8_t *to, vi a)
{
    const int32_t packed = shuffle_bytes(a, (vi){0x0c080400})[0];
    memcpy(to, &packed, sizeof packed);
}
