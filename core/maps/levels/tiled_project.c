/* A Tiled project defines classes and enums, and a map holds only what differs from their defaults.
 * No map names its project, so it is looked for in the map's folder and then in those above. */
#include <glob.h>

#include "maps/levels/tiled.h"

static void add_types(struct reader *reader, const char *file)
{
    char path[PATH_MAX];
    const json_t *types = json_object_get(tree_linked(reader, "", file, path), "propertyTypes");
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

static void free_files(void *files)
{
    globfree(files);
}

void tiled_read_project(struct reader *reader)
{
    char path[PATH_MAX], folder[PATH_MAX], pattern[2 * PATH_MAX + 16], *end = pattern;
    if (!linked_path(reader->input->name, span_of("."), path, &reader->error) ||
        !realpath(path, folder))
        return;
    for (const char *c = folder; *c; c++)
        end += sprintf(end, is_one_of(*c, "*?[\\") ? "\\%c" : "%c", *c);
    glob_t *files = reader_own(reader, reader_memory(reader, sizeof *files), free_files);
    for (; end && files->gl_pathc == 0; end = memrchr(pattern, '/', (size_t)(end - pattern))) {
        stpcpy(end, "/*.tiled-project");
        reader_need_memory(reader, glob(pattern, 0, NULL, files) != GLOB_NOSPACE);
    }
    reader->types = tree_own(reader, json_object());
    size_t outer = reader_enter(reader, "project: ");
    for (size_t i = 0; i < files->gl_pathc; i++)
        add_types(reader, files->gl_pathv[i]);
    reader_leave(reader, outer);
}
