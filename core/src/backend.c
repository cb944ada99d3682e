/* Chooses kernels at run time. Compiled with no instruction-set flags, so it runs on any CPU. */
#include "backend.h"

extern const struct kernels hm_kernels_scalar, hm_kernels_avx2, hm_kernels_avx512, hm_kernels_neon;

#ifdef HM_HAS_avx2
static bool runs_avx2(void)
{
    __builtin_cpu_init(); /* a caller's static constructor may run before the compiler's own */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#endif

#ifdef HM_HAS_avx512
static bool runs_avx512(void)
{
    return runs_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vpopcntdq");
}
#endif

static const struct kernels *kernels_if_available(hm_backend backend)
{
    switch (backend) {
    case HM_BACKEND_AUTO:
        return kernels_if_available(hm_backend_best());
    case HM_BACKEND_SCALAR:
        return &hm_kernels_scalar;
#ifdef HM_HAS_avx2
    case HM_BACKEND_AVX2:
        return runs_avx2() ? &hm_kernels_avx2 : NULL;
#endif
#ifdef HM_HAS_avx512
    case HM_BACKEND_AVX512:
        return runs_avx512() ? &hm_kernels_avx512 : NULL;
#endif
#ifdef HM_HAS_neon
    case HM_BACKEND_NEON:
        return &hm_kernels_neon;
#endif
    default:
        return NULL;
    }
}

const char *hm_backend_name(hm_backend backend)
{
    static const char *const names[] = {"auto", "scalar", "avx2", "neon", "avx512"};
    return (size_t)backend < sizeof names / sizeof *names ? names[backend] : NULL;
}

bool hm_backend_available(hm_backend backend)
{
    return kernels_if_available(backend) != NULL;
}

hm_backend hm_backend_best(void)
{
    static const hm_backend fastest_first[] = {HM_BACKEND_AVX512, HM_BACKEND_AVX2, HM_BACKEND_NEON};
    for (size_t i = 0; i < sizeof fastest_first / sizeof *fastest_first; i++)
        if (hm_backend_available(fastest_first[i]))
            return fastest_first[i];
    return HM_BACKEND_SCALAR;
}

hm_status hm_kernels_for(hm_backend backend, const struct kernels **kernels)
{
    if (!hm_backend_name(backend))
        return HM_BAD_ARGUMENT;
    *kernels = kernels_if_available(backend);
    return *kernels ? HM_OK : HM_UNSUPPORTED;
}
