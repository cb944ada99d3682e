/* As in Windows SDK 10.0.26100, where NAN is a call and so cannot initialise static data. */
#include <math.h>

float float_of_bits(unsigned bits);

#undef NAN
#undef INFINITY
#undef HUGE_VAL
#undef HUGE_VALF
#define NAN float_of_bits(0x7fc00000)
#define INFINITY float_of_bits(0x7f800000)
#define HUGE_VAL ((double)INFINITY)
#define HUGE_VALF INFINITY
