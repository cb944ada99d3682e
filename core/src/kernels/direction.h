/* Unit vectors, from an angle or from a vector of any length. */
#ifndef HM_DIRECTION_H
#define HM_DIRECTION_H

#include "kernel.h"

struct direction {
    vf x, y;
};

INLINE vf length_of(vf dx, vf dy)
{
    return sqrt_f(dx * dx + dy * dy);
}

/* (0, 0) for (0, 0). Dividing by the larger part first keeps the squares from underflowing. */
INLINE struct direction direction_of(vf dx, vf dy)
{
    const vf larger = max_f(abs_f(dx), abs_f(dy));
    const vf scale = pick(less(splat(0), larger), larger, splat(1));
    const vf x = dx / scale, y = dy / scale, length = max_f(length_of(x, y), splat(1));
    return (struct direction){x / length, y / length};
}

/* The cosine and sine, which libm would round differently from one machine to the next. The angle
 * is split into whole quarter turns and a rest within an eighth of a turn, where five terms of each
 * Taylor series are as exact as a float. */
INLINE struct direction direction_at(vf angle)
{
    const vf quarters = angle * 0.63661977f;
    const vi whole = floor_i(quarters + 0.5f);
    /* Past 2^23 quarters, adding a half can round up to the next whole number. */
    const vf a = max_f(quarters - to_float(whole), splat(-0.5f)) * 1.57079633f, aa = a * a;
    const vf sin =
        a + a * aa * (-1.0f / 6 + aa * (1.0f / 120 + aa * (-1.0f / 5040 + aa * (1.0f / 362880))));
    const vf cos =
        1.0f + aa * (-0.5f + aa * (1.0f / 24 + aa * (-1.0f / 720 + aa * (1.0f / 40320))));
    const vi x = as_bits(pick(is_odd(whole), -sin, cos)),
             y = as_bits(pick(is_odd(whole), cos, sin));
    const vi half_turn_sign = (vi)((vu)(whole & 2) << 30);
    return (struct direction){from_bits(x ^ half_turn_sign), from_bits(y ^ half_turn_sign)};
}

#endif
