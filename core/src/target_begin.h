/* The functions from here to target_end.h may use the instruction sets of BACKEND, for a build that
 * gives its kernels no flags of their own. */
#include "targets.h"

#if defined(BACKEND_avx512)
#define TARGET_SETS SETS_OF_avx512
#elif defined(BACKEND_avx2)
#define TARGET_SETS SETS_OF_avx2
#endif

#ifdef TARGET_SETS
/* Libraries' headers come first, so that their own functions are left as they are. */
#include <immintrin.h>
#include <string.h>

#if defined(__clang__) && defined(_MSC_VER)
/* clang-cl's immintrin.h has only the sets that flags ask for. Each of these needs those before. */
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512cdintrin.h>
#include <avx512dqintrin.h>
#include <avx512vlbwintrin.h>
#include <avx512vbmi2intrin.h>
#include <avx512vpopcntdqintrin.h>
/* clang-format on */
#endif

#ifdef __clang__
#define USE_SETS(sets) \
    PRAGMA(clang attribute push(__attribute__((target(sets))), apply_to = function))
#else
#pragma GCC push_options
#define USE_SETS(sets) PRAGMA(GCC target sets)
#if defined(BACKEND_avx512)
#pragma GCC target "prefer-vector-width=512"
#endif
#endif
USE_SETS(TARGET_SETS)
#undef USE_SETS
#endif
