#include "input/maps/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "input/maps/built_in.h"
#include "input/maps/format.h"
#include "input/maps/grid.h"
#include "input/maps/ros.h"
#include "input/text/signature.h"

struct candidate {
    char *path;
    bool is_map;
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
    static const char *const patterns[] = {"*.map", "*.png", "*.p[bgpn]m", "*.tm[xj]", NULL};
    return matches_any(path, patterns);
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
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

static bool holds_map(struct input *input, struct candidate *candidate)
{
    struct error ignored;
    if (signature_of(input_peek(input, 32)).is_picture)
        return true;
    const struct format *format = format_identify(input, &ignored);
    if (!format)
        return false;
    struct span head = input_peek(input, 1);
    if (format->read == read_grid_lines)
        return is_mostly_rows(head);
    if (format->read == read_tiled_tmx)
        return span_has(head, "<map");
    if (format->read == read_tiled_json)
        return span_has(head, "\"layers\"");
    struct ros_yaml yaml;
    if (format->read == read_ros &&
        ros_yaml_read(&(struct reader){.input = input, .error = &ignored}, &yaml) &&
        stat(yaml.image, &candidate->picture) != 0)
        candidate->picture.st_ino = 0;
    return true;
}

/* A file that cannot be opened counts as a map, so that the user hears of it. */
static void examine(struct candidate *candidate)
{
    struct input input;
    struct error ignored;
    if (stat(candidate->path, &candidate->file) != 0) {
        candidate->is_map = has_map_extension(candidate->path);
    } else if (S_ISREG(candidate->file.st_mode)) {
        candidate->is_map = true;
        if (input_open(&input, candidate->path, INPUT_NO_LIMIT, &ignored)) {
            candidate->is_map = holds_map(&input, candidate) || has_map_extension(candidate->path);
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

static bool reserve(struct map_list *list, size_t more)
{
    char **names = realloc(list->names, (list->count + more + 1) * sizeof *names);
    if (names)
        list->names = names;
    return names != NULL;
}

static bool add_entries(struct map_list *list, const char *folder, struct dirent **entries,
                        size_t count)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    struct candidate *candidates = calloc(count + 1, sizeof *candidates);
    size_t named = 0;
    bool done = candidates && reserve(list, count);
    while (done && named < count) {
        done =
            asprintf(&candidates[named].path, "%s%s%s", folder, slash, entries[named]->d_name) > 0;
        if (done)
            examine(&candidates[named++]);
    }
    drop_ros_pictures(candidates, named);
    for (size_t i = 0; i < named; i++) {
        if (done && candidates[i].is_map)
            list->names[list->count++] = candidates[i].path;
        else
            free(candidates[i].path);
    }
    free(candidates);
    return done;
}

static bool add_folder(struct map_list *list, const char *folder, struct error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, may_be_map, by_bytes);
    if (count < 0)
        return fail(error, "%s: %s", folder, strerror(errno));
    size_t before = list->count;
    bool done = add_entries(list, folder, entries, (size_t)count);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    if (!done)
        return fail_memory(error);
    return list->count > before ||
           fail(error, "%s: the folder holds no map (folders inside it are not searched)", folder);
}

bool map_list_add(struct map_list *list, const char *argument, struct error *error)
{
    struct stat status;
    if (!is_built_in(argument) && strcmp(argument, "-") != 0 && stat(argument, &status) == 0 &&
        S_ISDIR(status.st_mode))
        return add_folder(list, argument, error);
    char *name = reserve(list, 1) ? strdup(argument) : NULL;
    if (!name)
        return fail_memory(error);
    list->names[list->count++] = name;
    return true;
}

void map_list_free(struct map_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (struct map_list){0};
}
