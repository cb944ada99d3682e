#include "input/maps/survey.h"

#include <stdlib.h>

#include "support/memory.h"

static const uint8_t *map_row(const struct map *map, int32_t y)
{
    return map->pixels + (size_t)y * (size_t)map->width;
}

/* How many columns are turned into rows at a time: a cache line's worth. */
enum { STRIP = 64 };

/* Solid pixels from `start` up to, but without, `end`. */
struct solid_run {
    int32_t start, end;
    int32_t part;             /* the obstacle that it belongs to */
    bool has_thick_neighbour; /* it touches a run at least as long in the line before */
};

struct run_list {
    struct solid_run *runs;
    int32_t count;
};

/* As much of an obstacle as has been seen. Parts that turn out to be one are joined in a tree. */
struct obstacle_part {
    int32_t parent, renumbered;
    int32_t left, top, right, bottom;
    size_t pixels;
};

struct surveyor {
    struct map_survey *survey;
    struct run_list before, now;
    struct obstacle_part *parts, *next_parts;
    int32_t part_count;
    uint8_t *strip;
};

static void scan_next_line(struct surveyor *self, const uint8_t *pixels, int32_t length)
{
    struct run_list line = {self->before.runs, 0};
    for (const uint8_t *at = pixels, *end = pixels + length; at < end;) {
        const uint8_t *start = memchr(at, 1, (size_t)(end - at));
        if (!start)
            break;
        at = memchr(start, 0, (size_t)(end - start));
        at = at ? at : end;
        line.runs[line.count++] =
            (struct solid_run){.start = (int32_t)(start - pixels), .end = (int32_t)(at - pixels)};
    }
    self->before = self->now;
    self->now = line;
}

/* Steps to the next pair of runs, one in each line, that touch at an edge or a corner. Start with
 * the indices at 0, and call pass_pair after each. */
static bool find_pair(const struct surveyor *self, int32_t *before, int32_t *now)
{
    while (*before < self->before.count && *now < self->now.count) {
        if (self->before.runs[*before].end < self->now.runs[*now].start)
            ++*before;
        else if (self->now.runs[*now].end < self->before.runs[*before].start)
            ++*now;
        else
            return true;
    }
    return false;
}

static void pass_pair(const struct surveyor *self, int32_t *before, int32_t *now)
{
    if (self->before.runs[*before].end < self->now.runs[*now].end)
        ++*before;
    else
        ++*now;
}

/* Judges the runs of line `index - 1`, now that both of its neighbours are known. */
static void find_walls(struct surveyor *self, int32_t index, bool is_column)
{
    struct map_survey *survey = self->survey;
    for (int32_t i = 0, j = 0; find_pair(self, &i, &j); pass_pair(self, &i, &j)) {
        struct solid_run *before = &self->before.runs[i], *now = &self->now.runs[j];
        int32_t length = before->end - before->start, next_length = now->end - now->start;
        now->has_thick_neighbour |= length >= next_length;
        if (before->has_thick_neighbour && next_length >= length &&
            (survey->wall_thickness == 0 || length < survey->wall_thickness)) {
            survey->wall_thickness = length;
            survey->wall = is_column ? (hm_box){index - 1, before->start, 1, length}
                                     : (hm_box){before->start, index - 1, length, 1};
        }
    }
}

static int32_t root_of(struct obstacle_part *parts, int32_t part)
{
    while (parts[part].parent != part)
        part = parts[part].parent = parts[parts[part].parent].parent;
    return part;
}

static void join(struct obstacle_part *parts, int32_t a, int32_t b)
{
    struct obstacle_part *kept = &parts[root_of(parts, a)], *other = &parts[root_of(parts, b)];
    if (kept == other)
        return;
    other->parent = kept->parent;
    kept->pixels += other->pixels;
    kept->left = other->left < kept->left ? other->left : kept->left;
    kept->top = other->top < kept->top ? other->top : kept->top;
    kept->right = other->right > kept->right ? other->right : kept->right;
    kept->bottom = other->bottom > kept->bottom ? other->bottom : kept->bottom;
}

static void count_obstacle(struct map_survey *survey, const struct obstacle_part *part)
{
    const hm_box *best = &survey->obstacle;
    bool is_earlier = part->top < best->y || (part->top == best->y && part->left < best->x);
    if (survey->obstacle_count++ == 0 || part->pixels < survey->obstacle_pixels ||
        (part->pixels == survey->obstacle_pixels && is_earlier)) {
        survey->obstacle_pixels = part->pixels;
        survey->obstacle =
            (hm_box){part->left, part->top, part->right - part->left, part->bottom - part->top};
    }
}

/* Keeps only the parts that reach this row; the others are whole obstacles. */
static void retire_parts(struct surveyor *self, int32_t y)
{
    struct obstacle_part *parts = self->parts;
    int32_t kept = 0;
    for (int32_t i = 0; i < self->part_count; i++) {
        if (parts[i].parent != i)
            continue;
        if (parts[i].bottom <= y) {
            count_obstacle(self->survey, &parts[i]);
            continue;
        }
        self->next_parts[kept] = parts[i];
        self->next_parts[kept].parent = kept;
        parts[i].renumbered = kept++;
    }
    for (struct solid_run *run = self->now.runs; run < self->now.runs + self->now.count; run++)
        run->part = parts[root_of(parts, run->part)].renumbered;
    self->parts = self->next_parts;
    self->next_parts = parts;
    self->part_count = kept;
}

static void find_obstacles(struct surveyor *self, int32_t y)
{
    for (struct solid_run *run = self->now.runs; run < self->now.runs + self->now.count; run++) {
        run->part = self->part_count++;
        self->parts[run->part] = (struct obstacle_part){.parent = run->part,
                                                        .left = run->start,
                                                        .top = y,
                                                        .right = run->end,
                                                        .bottom = y + 1,
                                                        .pixels = (size_t)(run->end - run->start)};
    }
    for (int32_t i = 0, j = 0; find_pair(self, &i, &j); pass_pair(self, &i, &j))
        join(self->parts, self->before.runs[i].part, self->now.runs[j].part);
    retire_parts(self, y);
}

/* An empty row after the last retires every part, and leaves the lines clear for the columns. */
static void survey_rows(struct surveyor *self, const struct map *map)
{
    for (int32_t y = 0; y <= map->height; y++) {
        scan_next_line(self, map_row(map, y), y < map->height ? map->width : 0);
        find_walls(self, y, false);
        find_obstacles(self, y);
    }
}

/* Not a power of two, where every column would fall in one cache set. */
static size_t strip_stride(const struct map *map)
{
    return (size_t)map->height | STRIP;
}

static void survey_columns(struct surveyor *self, const struct map *map)
{
    size_t stride = strip_stride(map);
    for (int32_t left = 0; left < map->width && self->survey->wall_thickness != 1; left += STRIP) {
        int32_t count = map->width - left < STRIP ? map->width - left : STRIP;
        for (int32_t y = 0; y < map->height; y++) {
            const uint8_t *from = map_row(map, y) + left;
            uint8_t *to = self->strip + y;
            for (int32_t i = 0; i < count; i++)
                to[(size_t)i * stride] = from[i];
        }
        for (int32_t i = 0; i < count; i++) {
            scan_next_line(self, self->strip + (size_t)i * stride, map->height);
            find_walls(self, left + i, true);
        }
    }
}

bool map_survey(const struct map *map, struct map_survey *survey, struct error *error)
{
    size_t most_runs = (size_t)(map->width > map->height ? map->width : map->height) / 2 + 1;
    struct solid_run *runs = calloc(2 * most_runs, sizeof *runs);
    struct obstacle_part *parts = calloc(4 * most_runs, sizeof *parts);
    uint8_t *strip = calloc(STRIP, strip_stride(map));
    bool allocated = runs && parts && strip;
    *survey = (struct map_survey){0};
    if (allocated) {
        struct surveyor self = {.survey = survey,
                                .before.runs = runs,
                                .now.runs = runs + most_runs,
                                .parts = parts,
                                .next_parts = parts + 2 * most_runs,
                                .strip = strip};
        survey_rows(&self, map);
        survey_columns(&self, map);
    }
    free(runs);
    free(parts);
    free(strip);
    return allocated || fail_memory(error);
}
