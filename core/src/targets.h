/* Which backends this compiler can build for this machine, and the instruction sets of each.
 * Every build takes both from here. backend.c asks the CPU for the same sets. */
#ifndef HM_TARGETS_H
#define HM_TARGETS_H

#include "compiler.h"

#define HM_HAS_scalar 1

/* A build defines HM_HAS_ for each other backend that it compiles, or HM_EVERY_BACKEND to have that
 * decided here. Vectors are written in GNU C, so other compilers get the scalar backend alone. */
#if defined(HM_EVERY_BACKEND) && HAS_GNU_C
#if defined(__x86_64__) && !defined(__arm64ec__)
#define HM_HAS_avx2 1
#if defined(__clang__) || __GNUC__ >= 8
#define HM_HAS_avx512 1
#endif
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define HM_HAS_neon 1
#elif defined(__wasm_simd128__)
#define HM_HAS_simd128 1
#endif
#endif

/* For a build that would sooner be small, or quick to compile. */
#ifdef HM_WITHOUT_AVX512
#undef HM_HAS_avx512
#endif

/* clang-format off */
#define SETS_OF_avx2 "avx2,bmi,bmi2,popcnt"
#define SETS_OF_avx512 \
    "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq"
/* clang-format on */

#endif
