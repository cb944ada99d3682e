#include "support/threads.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>

#include "support/memory.h"

int threads_granted(int wanted)
{
    if (wanted <= 1)
        return wanted;
    omp_set_dynamic(false);
    if (omp_get_max_active_levels() < 1)
        omp_set_max_active_levels(1);
    int limit = omp_get_thread_limit();
    return wanted < limit ? wanted : limit;
}

void threads_unbind(void)
{
    cpu_set_t cores = {0};
    if (omp_get_proc_bind() == omp_proc_bind_false)
        return;
    for (int place = 0; place < omp_get_num_places(); place++) {
        size_t count = (size_t)omp_get_place_num_procs(place);
        int *numbers = allocate(count, sizeof *numbers);
        omp_get_place_proc_ids(place, numbers);
        for (size_t k = 0; k < count; k++)
            CPU_SET((size_t)numbers[k], &cores);
        free(numbers);
    }
    if (CPU_COUNT(&cores))
        sched_setaffinity(0, sizeof cores, &cores);
}
