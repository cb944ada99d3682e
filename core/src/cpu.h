/* What the CPU and the system can run. */
#ifndef HM_CPU_H
#define HM_CPU_H

#include <stdbool.h>

/* Whether it has every instruction set that targets.h lists for the backend. */
bool hm_cpu_runs_avx2(void);
bool hm_cpu_runs_avx512(void);

#endif
