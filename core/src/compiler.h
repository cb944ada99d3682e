/* All that the library takes from a compiler beyond ISO C11, each behind a test and with a plain
 * form beside it. It comes before any function, since it also sets how floats are rounded. */
#ifndef HM_COMPILER_H
#define HM_COMPILER_H

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST) ||                                     \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "-ffast-math, -Ofast and /fp:fast change hitmask's answers. Build its files without them."
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if FLT_EVAL_METHOD == 2
#error "The x87's long floats change hitmask's answers. Build its files with -msse2 -mfpmath=sse."
#endif

/* A fused multiply-add rounds once where the source rounds twice, and so changes answers. GCC
 * ignores the standard's pragma. Its own makes it forget other options before version 12, so a
 * build that passes -ffp-contract=off says so, and goes without. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#ifndef HM_CONTRACTION_IS_OFF
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
/* At -O2 it leaves the index's loops out of vectors, and they take six times as long. */
#pragma GCC optimize("O3", "no-trapping-math", "no-math-errno")
#endif
#pragma GCC optimize("fp-contract=off")
#endif
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

#define PRAGMA(text) _Pragma(#text)

/* clang-cl has GNU C's extensions, though it does not define __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)
#define HAS_GNU_C 1
#define INLINE static inline __attribute__((always_inline))
/* Also used so that a function's large arrays leave the stack before its caller goes on. */
#define NOINLINE __attribute__((noinline))
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define UNROLL(times) PRAGMA(GCC unroll times)
/* Stops the compiler from vectorising the code that makes this integer. */
#define KEEP_SCALAR(variable) __asm__("" : "+r"(variable))
#else
#define HAS_GNU_C 0
#ifdef _MSC_VER
#define INLINE static __forceinline
#define NOINLINE __declspec(noinline)
#else
#define INLINE static inline
#define NOINLINE
#endif
#define USUALLY(condition) (condition)
#define RARELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define UNROLL(times)
#define KEEP_SCALAR(variable) ((void)0)
#endif

/* Whether floats behave as they are written, in the function that this is inlined into. Clang lets
 * options such as -ffp-contract=fast and -fassociative-math override the pragma, and tells the
 * preprocessor nothing, so the only way to know is to try each thing that they change. */
INLINE bool rounds_as_written(void)
{
    static const volatile float inputs[] = {0x1.001p0f, 0x1.002p0f, 0x1p30f, 5};
    /* NAN and INFINITY cannot initialise static data: the Windows SDK may define them as calls. */
    static const volatile union {
        uint32_t bits;
        float value;
    } not_a_number = {0x7fc00000}, infinite = {0x7f800000};
    const float root = inputs[0], rounded_square = inputs[1], huge = inputs[2], five = inputs[3];
    const volatile float unfused = root * root - rounded_square, in_order = (root + huge) - huge,
                         divided = five / 3;
    return unfused == 0 && in_order == 0 && divided == 0x1.aaaaaap0f && isnan(not_a_number.value) &&
           isinf(infinite.value);
}

#endif
