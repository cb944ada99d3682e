/* For backends that cannot count zeros. A conversion to float gives 127 + the place of the top bit,
 * and 256 more if that is the sign. The backend supplies minus_or_zero, for numbers of 16 bits. */

INLINE vi sign_and_exponent(vu a)
{
    return (vi)((vu)to_float((vi)a) >> 23);
}

INLINE vi leading_zeros(vu a)
{
    /* Clearing the bit below the top one keeps the conversion from rounding up. */
    return minus_or_zero(127 + 31 + (vi){0}, sign_and_exponent(a & ~(a >> 1)));
}

INLINE vi trailing_zeros(vu a)
{
    return (sign_and_exponent(a & -a) - 127) & 0xff;
}
