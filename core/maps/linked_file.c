/* Files that a map names: a picture, a tileset, a template or a level. */
#include <sys/stat.h>

#include "maps/reader.h"

enum { MAX_LINKED_FILES = 4096 };

bool linked_path(const char *from, struct span name, char path[PATH_MAX], struct error *error)
{
    const char *slash = strrchr(from, '/');
    /* With "./" before it, a name of "-" is a file like any other. */
    struct span folder = slash ? (struct span){from, (size_t)(slash + 1 - from)} : span_of("./");
    if (span_starts(name, "/"))
        folder.length = 0;
    if (folder.length + name.length >= PATH_MAX)
        return fail(error, "the path \"%.*s...\" is too long", SPAN_SHOWN(name));
    snprintf(path, PATH_MAX, "%.*s%.*s", (int)folder.length, folder.start, (int)name.length,
             name.start);
    return true;
}

static bool check_file(struct reader *reader, const char *path)
{
    struct stat status;
    if (++reader->linked_files > MAX_LINKED_FILES)
        return fail(reader->error, "the map is over the limit of %d other files", MAX_LINKED_FILES);
    if (stat(path, &status) != 0)
        return true; /* opening it will say why */
    /* Opening a pipe or a terminal would wait for ever. */
    if (!S_ISREG(status.st_mode))
        return fail(reader->error, "this is not a file");
    reader->linked_bytes += (uint64_t)status.st_size;
    return reader->linked_bytes <= (uint64_t)MAP_MAX_FILE_GIB << 30 ||
           fail(reader->error, "the files that the map names are over the limit of %d GiB",
                MAP_MAX_FILE_GIB);
}

bool linked_read(struct reader *reader, const char *path,
                 bool (*read)(struct reader *reader, void *context), void *context)
{
    struct input linked, *outer = reader->input;
    if (!check_file(reader, path))
        return fail_in(reader->error, "%s", path);
    if (!input_open(&linked, path, MAP_MAX_FILE_GIB, reader->error))
        return false;
    reader_note_file(reader, path);
    reader->input = &linked;
    bool done = read(reader, context) && !linked.failed;
    if (!done)
        input_explain(&linked, reader->error);
    reader->input = outer;
    input_close(&linked);
    return done;
}
