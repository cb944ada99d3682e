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

static void check_file(struct reader *reader, const char *path)
{
    struct stat status;
    if (++reader->linked_files > MAX_LINKED_FILES)
        reader_fail(reader, "%s: the map is over the limit of %d other files", path,
                    MAX_LINKED_FILES);
    if (stat(path, &status) != 0)
        return; /* opening it will say why */
    /* Opening a pipe or a terminal would wait for ever. */
    if (!S_ISREG(status.st_mode))
        reader_fail(reader, "%s: this is not a file", path);
    reader->linked_bytes += (uint64_t)status.st_size;
    if (reader->linked_bytes > (uint64_t)MAP_MAX_FILE_GIB << 30)
        reader_fail(reader, "%s: the files that the map names are over the limit of %d GiB", path,
                    MAP_MAX_FILE_GIB);
}

void linked_read(struct reader *reader, const char *path, reader_step *step, void *argument)
{
    struct input input;
    check_file(reader, path);
    bool is_open = input_open(&input, path, MAP_MAX_FILE_GIB, &reader->error);
    reader->out_of_memory |= input.out_of_memory;
    reader_require(reader, is_open);
    reader_note_file(reader, path);
    reader_read(reader, &input, step, argument);
}
