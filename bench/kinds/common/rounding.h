/* The rounding rule. An answer is right if double precision gives it once each position, sample,
 * radius, size and the answer itself may move by
 *
 *     epsilon = 2^-20 x (largest |x| or |y| + r + distance gone + 2^-40).
 *
 * A hair's move can change an answer by any amount, as when a ray grazes a corner. So there is no
 * tolerance on answers: each rule asks whether some allowed move gives this one. */
#ifndef KINDS_COMMON_ROUNDING_H
#define KINDS_COMMON_ROUNDING_H

#include "engines/classic/terrain.h"
#include "kinds/kind.h"

/* The floor of the sum above. Far below it, the squares of floats underflow. */
#define SMALLEST_SCALE 0x1p-40

/* One valid row, an engine's answers to it, and the classic loop's. */
struct claim {
    const hm_job *job;
    const struct terrain *terrain;
    const float *row;
    double answer[KIND_MAX_ANSWERS], classic[KIND_MAX_ANSWERS];
};

/* NULL if the answers are right, or else a static phrase that says what is wrong. */
const char *rounding_judge(const struct kind *kind, const struct claim *claim);

double rounding_epsilon(double x, double y, double r, double gone);

/* Whether the rule allows this verdict on two circles, each given as x, y and r. */
bool circle_pair_may_be(bool hit, const float *a, const float *b);

/* Whether some pixel within `slack` of the point, along each axis, is solid or free as asked. */
bool point_may_be(bool solid, const struct terrain *terrain, struct vector at, double slack);

/* Whether something that stays within `slack` of the line from `from` can go `distance` along it
 * on free pixels that share edges. */
bool path_is_open(const struct terrain *terrain, struct vector from, struct vector direction,
                  double distance, double slack);

#endif
