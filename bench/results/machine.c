/* Describes this build and this machine. */
#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#include "results/build_facts.h"
#include "results/results.h"

/* The first value of `key` in /proc/cpuinfo, or NULL. */
static const char *cpu_fact(const char *key)
{
    SCOPED_FILE FILE *file = fopen("/proc/cpuinfo", "r");
    char line[512], name[64], text[512];
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "%63[^\t:] : %511[^\n]", name, text) == 2 && !strcmp(name, key))
            return intern(text);
    return NULL;
}

/* Virtual machines give many generations one name, so the numbers go with it. */
static const char *cpu_name(const char *architecture)
{
    const char *name = cpu_fact("model name"), *family = cpu_fact("cpu family");
    const char *model = cpu_fact("model"), *maker = cpu_fact("CPU implementer");
    const char *part = cpu_fact("CPU part");
    if (name && family && model)
        return internf("%s (family %s, model %s)", name, family, model);
    if (maker && part)
        return internf("%s (implementer %s, part %s)", architecture, maker, part);
    return name ? name : intern(architecture);
}

/* Those that this process may run on, which a job scheduler or a container can narrow. */
static double usable_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? (double)NAN : CPU_COUNT(&allowed);
}

struct run run_here(const char *command)
{
    struct utsname system = {0};
    uname(&system);
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return (struct run){.command = intern(command),
                        .date = intern(date),
                        .version = intern(hm_version()),
                        .commit = intern(BUILD_COMMIT),
                        .compiler = intern(BUILD_COMPILER),
                        .flags = intern(BUILD_FLAGS),
                        .cpu = cpu_name(system.machine),
                        .system = internf("%s %s", system.sysname, system.machine),
                        .cores = usable_cores(),
                        .plan = intern(""),
                        .shard = 1,
                        .shards = 1};
}
