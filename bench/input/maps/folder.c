/* Expands --map arguments, which may be folders, into the names of maps. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "input/maps/map.h"
#include "maps/format.h"
#include "maps/grids/grid.h"
#include "maps/pictures/ros.h"
#include "maps/text/signature.h"

struct candidate {
    const char *path;
    bool is_map, is_array, is_ros;
    struct stat file, picture; /* the picture's st_ino is 0 unless this is a ROS map */
};

static bool matches_any(const char *name, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

static int may_be_map(const struct dirent *entry)
{
    static const char *const never[] = {".*",       "*~",      "*.bak", "readme*", "licen[cs]e*",
                                        "copying*", "notice*", "*.md",  "*.scen",  NULL};
    return !matches_any(entry->d_name, never);
}

static bool has_map_extension(const char *path)
{
    static const char *const patterns[] = {"*.map",    "*.png",  "*.p[bgpn]m",
                                           "*.tm[xj]", "*.ldtk", NULL};
    return matches_any(path, patterns);
}

/* Prose may hold a line that reads as a row, such as a year, but is not mostly made of them. */
static bool is_mostly_rows(struct span text)
{
    int balance = 0;
    for (int lines = 0; lines < 20 && text.length > 0; lines++) {
        struct span line = span_trim(span_cut(&text, '\n'));
        if (line.length > 0)
            balance += is_grid_row(line) ? 1 : -1;
    }
    return balance >= 0;
}

/* It may fail part of the way, and what it has found by then stands. */
static void look_inside(struct reader *reader, void *context)
{
    struct candidate *candidate = context;
    candidate->is_map = signature_of(input_peek(reader->input, 32)).is_picture;
    const struct map_format *format = format_identify(reader, false);
    struct span head = input_peek(reader->input, 1);
    candidate->is_array = format->read == read_npy;
    candidate->is_ros = format->read == read_ros;
    candidate->is_map = format->read == read_grid_lines ? is_mostly_rows(head)
                        : format->read == read_tiled_tmx
                            ? span_has(head, "<map")
                            : format->read != read_json_map || span_has(head, "\"layers\"");
    if (candidate->is_ros) {
        struct ros_yaml yaml = ros_yaml_read(reader);
        if (stat(yaml.image, &candidate->picture) != 0)
            candidate->picture.st_ino = 0;
    }
}

/* A file that cannot be opened counts as a map, so that the user hears of it. */
static void examine(struct candidate *candidate)
{
    struct input input;
    struct reader reader = {.input = &input};
    if (stat(candidate->path, &candidate->file) != 0) {
        candidate->is_map = has_map_extension(candidate->path);
    } else if (S_ISREG(candidate->file.st_mode)) {
        candidate->is_map = true;
        if (input_open(&input, candidate->path, INPUT_NO_LIMIT, &reader.error)) {
            reader_try(&reader, look_inside, candidate);
            candidate->is_map |= has_map_extension(candidate->path);
            reader_release(&reader);
            input_close(&input);
        }
    }
}

static void drop_ros_pictures(struct candidate *candidates, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct stat *picture = &candidates[i].picture;
        for (size_t j = 0; j < count && picture->st_ino != 0; j++)
            if (j != i && candidates[j].file.st_ino == picture->st_ino &&
                candidates[j].file.st_dev == picture->st_dev)
                candidates[j].is_map = false;
    }
}

/* Beside maps of other formats, NumPy's arrays are more likely to be paths or logs. */
static void drop_arrays_among_maps(struct candidate *candidates, size_t count)
{
    bool has_others = false;
    for (size_t i = 0; i < count; i++)
        has_others |= candidates[i].is_map && !candidates[i].is_array;
    for (size_t i = 0; i < count && has_others; i++)
        candidates[i].is_map &= !candidates[i].is_array;
}

static bool add_folder(struct texts *list, const char *folder, struct error *error)
{
    struct dirent **entries;
    int found = scandir(folder, &entries, may_be_map, alphasort); /* by bytes, in the C locale */
    if (found < 0)
        return fail(error, "%s: %s", folder, strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    size_t count = (size_t)found, before = list->count;
    SCOPED_BLOCK struct candidate *candidates = allocate(count, sizeof *candidates);
    for (size_t i = 0; i < count; i++) {
        candidates[i].path = internf("%s%s%s", folder, slash, entries[i]->d_name);
        examine(&candidates[i]);
        free(entries[i]);
    }
    free(entries);
    drop_ros_pictures(candidates, count);
    drop_arrays_among_maps(candidates, count);
    for (size_t i = 0; i < count; i++)
        if (candidates[i].is_map)
            APPEND(list, candidates[i].path);
    return list->count > before ||
           fail(error, "%s: the folder holds no map (folders inside it are not searched)", folder);
}

bool map_list_add(struct texts *list, const char *argument, struct error *error)
{
    struct stat status;
    if (!hm_map_is_built_in(argument) && strcmp(argument, "-") != 0 &&
        stat(argument, &status) == 0 && S_ISDIR(status.st_mode))
        return add_folder(list, argument, error);
    APPEND(list, intern(argument));
    return true;
}

bool map_may_be_ros(const char *argument)
{
    struct texts maps = {0};
    bool found = false;
    if (hm_map_is_built_in(argument) || !map_list_add(&maps, argument, &(struct error){""}))
        return false;
    FOR_EACH (path, &maps) {
        struct candidate candidate = {.path = *path};
        examine(&candidate);
        found |= candidate.is_ros || strcmp(*path, "-") == 0 || S_ISFIFO(candidate.file.st_mode);
    }
    return found;
}
