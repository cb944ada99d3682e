/* Chooses kernels at run time. Compiled with no instruction-set flags, so it runs on any CPU. */
#include "backend.h"

#include "targets.h"

/* Whether the CPU has every instruction set that targets.h lists for AVX2 or AVX-512. */
#if defined(HM_HAS_avx2) && (defined(_WIN32) || defined(__APPLE__))

/* __builtin_cpu_supports needs a library of the compiler's, which clang-cl does not link and which
 * Apple's linker has only when clang runs it. So these systems ask the CPU. */
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* `state` names the registers that the system must save, as XCR0 does. The others are bits of the
 * extended features. */
static bool cpu_has(unsigned state, unsigned in_ebx, unsigned in_ecx)
{
    unsigned eax, ebx, ecx, edx;
    __cpuid(1, eax, ebx, ecx, edx);
    if (!has_all(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return false;
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return has_all(eax, state) && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
           has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2 | in_ebx) && has_all(ecx, in_ecx);
}

static bool cpu_runs(hm_backend backend)
{
    if (backend == HM_BACKEND_AVX2)
        return cpu_has(0x06, 0, 0);
    return cpu_has(0xe6, bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL,
                   bit_AVX512VBMI2 | bit_AVX512VPOPCNTDQ);
}

#elif defined(HM_HAS_avx2)

static bool cpu_runs(hm_backend backend)
{
    __builtin_cpu_init(); /* a caller's static constructor may run before the compiler's own */
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (backend == HM_BACKEND_AVX2)
        return has_avx2;
    return has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vpopcntdq");
}

#endif

extern const struct kernels hm_kernels_scalar, hm_kernels_avx2, hm_kernels_avx512, hm_kernels_neon,
    hm_kernels_simd128;

/* NULL unless this build has the backend and this CPU runs it. */
static const struct kernels *runnable_kernels(hm_backend backend)
{
    switch (backend) {
    case HM_BACKEND_SCALAR:
        return &hm_kernels_scalar;
#ifdef HM_HAS_avx2
    case HM_BACKEND_AVX2:
        return cpu_runs(backend) ? &hm_kernels_avx2 : NULL;
#endif
#ifdef HM_HAS_avx512
    case HM_BACKEND_AVX512:
        return cpu_runs(backend) ? &hm_kernels_avx512 : NULL;
#endif
#ifdef HM_HAS_neon
    case HM_BACKEND_NEON:
        return &hm_kernels_neon;
#endif
#ifdef HM_HAS_simd128
    case HM_BACKEND_SIMD128:
        return &hm_kernels_simd128;
#endif
    default:
        return NULL;
    }
}

const char *hm_backend_name(hm_backend backend)
{
    static const char *const names[] = {"auto", "scalar", "avx2", "neon", "avx512", "simd128"};
    return (size_t)backend < sizeof names / sizeof *names ? names[backend] : NULL;
}

bool hm_backend_available(hm_backend backend)
{
    const struct kernels *kernels;
    return hm_kernels_for(backend, &kernels) == HM_OK;
}

hm_backend hm_backend_best(void)
{
    static const hm_backend fastest_first[] = {HM_BACKEND_AVX512, HM_BACKEND_AVX2, HM_BACKEND_NEON,
                                               HM_BACKEND_SIMD128};
    for (size_t i = 0; i < sizeof fastest_first / sizeof *fastest_first; i++)
        if (hm_backend_available(fastest_first[i]))
            return fastest_first[i];
    return HM_BACKEND_SCALAR;
}

hm_status hm_kernels_for(hm_backend backend, const struct kernels **kernels)
{
    if (!hm_backend_name(backend))
        return HM_BAD_ARGUMENT;
    *kernels = runnable_kernels(backend == HM_BACKEND_AUTO ? hm_backend_best() : backend);
    if (!*kernels)
        return HM_UNSUPPORTED;
    return (*kernels)->rounds_as_written() ? HM_OK : HM_BAD_BUILD;
}
