/* A Tiled project defines classes and enums, and a map holds only what differs from their defaults.
 * No map names its project, so it is looked for in the map's folder and then in those above. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>

#include "maps/levels/tiled.h"

static int is_project(const struct dirent *entry)
{
    return fnmatch("*.tiled-project", entry->d_name, FNM_PERIOD) == 0;
}

/* `folder` ends in a slash. */
static bool add_types(struct reader *reader, const char *folder, const char *file)
{
    char path[PATH_MAX];
    const json_t *project = tree_linked(reader, folder, file, path);
    const json_t *types = json_object_get(project, "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        json_t *type = json_array_get(types, i);
        const char *name = tree_text(type, "name", "");
        const json_t *other = json_object_get(reader->types, name);
        if (other && !json_equal(other, type))
            return fail(reader->error,
                        "%s and another project beside it define \"%.60s\" differently; keep only "
                        "the map's own there",
                        path, name);
        if (!reader_got_memory(reader, json_object_set(reader->types, name, type) == 0))
            return false;
    }
    return project;
}

bool tiled_read_project(struct reader *reader)
{
    char path[PATH_MAX], folder[PATH_MAX + 1];
    if (!linked_path(reader->input->name, span_of("."), path, reader->error) ||
        !realpath(path, folder))
        return true;
    struct dirent **files = NULL;
    int count = 0;
    for (char *end = folder + strlen(folder); end && count <= 0;
         end = memrchr(folder, '/', (size_t)(end - folder))) {
        memcpy(end, "/", 2);
        free(files);
        files = NULL;
        count = scandir(folder, &files, is_project, alphasort);
        if (count < 0 && errno == ENOMEM)
            return fail_memory(reader->error);
    }
    reader->types = json_object();
    bool done = true;
    for (int i = 0; i < count; i++) {
        done = done && add_types(reader, folder, files[i]->d_name);
        free(files[i]);
    }
    free(files);
    return done || fail_in(reader->error, "project");
}
