/* Chooses kernels at run time. Compiled with no instruction-set flags, so it runs on any CPU. */
#include "backend.h"

#include "cpu.h"
#include "targets.h"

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
        return hm_cpu_runs_avx2() ? &hm_kernels_avx2 : NULL;
#endif
#ifdef HM_HAS_avx512
    case HM_BACKEND_AVX512:
        return hm_cpu_runs_avx512() ? &hm_kernels_avx512 : NULL;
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
