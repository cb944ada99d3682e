#include "scratch.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void)
{
    if (!folder[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/hitmask-XXXXXX", temporary ? temporary : "/tmp");
        if (!mkdtemp(folder))
            abort();
        atexit(remove_folder);
    }
    return folder;
}

const char *scratch_write(const char *name, struct span content)
{
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", scratch_folder(), name);
    unlink(path); /* some file systems flush a file that is truncated and written again */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(content.start, 1, content.length, file) != content.length || fclose(file))
        abort();
    return path;
}
