#include "results/stress.h"

#include "support/words.h"

struct stress_groups stress_groups(const struct stress_results *stress)
{
    struct stress_groups groups = {0};
    FOR_EACH (series, stress) {
        if (!groups.count || series->scene != series[-1].scene || series->run != series[-1].run)
            APPEND(&groups, (struct stress_results){.items = series});
        groups.items[groups.count - 1].count++;
    }
    return groups;
}

const struct stress_size *stress_largest_fit(const struct stress_series *series)
{
    for (size_t k = series->sizes.count; k-- > 0;)
        if (series->sizes.items[k].frame.p99 <= series->budget_ms)
            return &series->sizes.items[k];
    return NULL;
}

const char *stress_engine(const struct stress_series *series)
{
    return series->threads > 1 ? textf("%s on %.0f threads", series->backend, series->threads)
                               : series->backend;
}

const char *stress_verdict(const struct stress_series *series)
{
    const struct stress_size *fit = stress_largest_fit(series);
    if (!fit)
        return "none of those measured";
    bool bounded = fit < &series->sizes.items[series->sizes.count - 1] && !series->interrupted;
    return textf("%s%s agent%s", bounded ? "" : "at least ", spell_count(fit->agents),
                 fit->agents == 1 ? "" : "s");
}
