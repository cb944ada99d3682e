/* Compiled with no instruction-set flags, so it runs on any CPU. */
#include "cpu.h"

#include "targets.h"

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

bool hm_cpu_runs_avx2(void)
{
    return cpu_has(0x06, 0, 0);
}

bool hm_cpu_runs_avx512(void)
{
    return cpu_has(0xe6, bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL,
                   bit_AVX512VBMI2 | bit_AVX512VPOPCNTDQ);
}

#elif defined(HM_HAS_avx2)

bool hm_cpu_runs_avx2(void)
{
    __builtin_cpu_init(); /* a caller's static constructor may run before the compiler's own */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

bool hm_cpu_runs_avx512(void)
{
    return hm_cpu_runs_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
}

#else

bool hm_cpu_runs_avx2(void)
{
    return false;
}

bool hm_cpu_runs_avx512(void)
{
    return false;
}

#endif
