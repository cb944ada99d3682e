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

/* What scandir finds. */
struct listing {
    struct dirent **files;
    int count;
};

static void free_listing(void *context)
{
    const struct listing *listing = context;
    for (int i = 0; i < listing->count; i++)
        free(listing->files[i]);
    free(listing->files);
}

/* `folder` ends in a slash. */
static void add_types(struct reader *reader, const char *folder, const char *file)
{
    char path[PATH_MAX];
    const json_t *types = json_object_get(tree_linked(reader, folder, file, path), "propertyTypes");
    for (size_t i = 0; i < json_array_size(types); i++) {
        json_t *type = json_array_get(types, i);
        const char *name = tree_text(type, "name", "");
        const json_t *other = json_object_get(reader->types, name);
        if (other && !json_equal(other, type))
            reader_fail(reader,
                        "%s and another project beside it define \"%.60s\" differently; keep only "
                        "the map's own there",
                        path, name);
        tree_put(reader, reader->types, name, json_incref(type));
    }
}

void tiled_read_project(struct reader *reader)
{
    char path[PATH_MAX], folder[PATH_MAX + 1];
    if (!linked_path(reader->input->name, span_of("."), path, &reader->error) ||
        !realpath(path, folder))
        return;
    struct listing *found = reader_own(reader, reader_memory(reader, sizeof *found), free_listing);
    for (char *end = folder + strlen(folder); end && found->count <= 0;
         end = memrchr(folder, '/', (size_t)(end - folder))) {
        memcpy(end, "/", 2);
        free(found->files);
        found->files = NULL;
        found->count = scandir(folder, &found->files, is_project, alphasort);
        reader_need_memory(reader, found->count >= 0 || errno != ENOMEM);
    }
    reader->types = tree_own(reader, json_object());
    size_t outer = reader_enter(reader, "project: ");
    for (int i = 0; i < found->count; i++)
        add_types(reader, folder, found->files[i]->d_name);
    reader_leave(reader, outer);
}
