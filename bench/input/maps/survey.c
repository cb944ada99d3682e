#include "input/maps/survey.h"

#include "support/memory.h"

static const uint8_t *map_row(const struct map *map, int32_t y)
{
    return map->pixels + (size_t)y * (size_t)map->width;
}

/* How many columns are turned into rows at a time: a cache line's worth. */
enum { STRIP = 64 };

/* As much of an obstacle as has been seen. */
struct obstacle {
    int32_t left, top, right, bottom;
    size_t pixels;
};

/* Solid pixels from `start` up to, but without, `end`. The runs of one obstacle are joined in a
 * tree (union-find), whose root holds the obstacle and is in the latest row that has any of it. */
struct solid_run {
    int32_t start, end;
    bool has_thick_neighbour; /* it touches a run at least as long in the line before */
    struct solid_run *parent;
    struct obstacle obstacle;
};

struct run_list {
    struct solid_run *runs;
    int32_t count;
};

struct surveyor {
    struct map_survey survey;
    struct run_list before, now;
};

static void scan_next_line(struct surveyor *self, const uint8_t *pixels, int32_t length, int32_t y)
{
    struct run_list line = {self->before.runs, 0};
    for (const uint8_t *at = pixels, *end = pixels + length; at < end;) {
        const uint8_t *start = memchr(at, 1, (size_t)(end - at));
        if (!start)
            break;
        at = memchr(start, 0, (size_t)(end - start));
        at = at ? at : end;
        struct solid_run *run = &line.runs[line.count++];
        int32_t left = (int32_t)(start - pixels), right = (int32_t)(at - pixels);
        struct obstacle alone = {left, y, right, y + 1, (size_t)(right - left)};
        *run = (struct solid_run){.start = left, .end = right, .parent = run, .obstacle = alone};
    }
    self->before = self->now;
    self->now = line;
}

/* Judges a run of line `index - 1`, by its neighbour in the next line. */
static void find_wall(struct map_survey *survey, const struct solid_run *before,
                      struct solid_run *now, int32_t index, bool is_column)
{
    int32_t length = before->end - before->start, next_length = now->end - now->start;
    now->has_thick_neighbour |= length >= next_length;
    if (before->has_thick_neighbour && next_length >= length &&
        (survey->wall_thickness == 0 || length < survey->wall_thickness)) {
        survey->wall_thickness = length;
        survey->wall = is_column ? (hm_box){index - 1, before->start, 1, length}
                                 : (hm_box){before->start, index - 1, length, 1};
    }
}

static struct solid_run *root_of(struct solid_run *run)
{
    while (run->parent != run)
        run = run->parent = run->parent->parent;
    return run;
}

static void join(struct solid_run *root, struct solid_run *other_root)
{
    struct obstacle *kept = &root->obstacle, *other = &other_root->obstacle;
    if (kept == other)
        return;
    other_root->parent = root;
    kept->pixels += other->pixels;
    kept->left = other->left < kept->left ? other->left : kept->left;
    kept->top = other->top < kept->top ? other->top : kept->top;
    kept->right = other->right > kept->right ? other->right : kept->right;
}

/* Goes through the pairs of runs, one in each line, that touch at an edge or a corner. */
static void compare_lines(struct surveyor *self, int32_t index, bool is_column)
{
    for (int32_t i = 0, j = 0; i < self->before.count && j < self->now.count;) {
        struct solid_run *before = &self->before.runs[i], *now = &self->now.runs[j];
        if (before->end >= now->start && now->end >= before->start) {
            find_wall(&self->survey, before, now, index, is_column);
            if (!is_column)
                join(root_of(now), root_of(before));
        }
        if (before->end < now->end)
            i++;
        else
            j++;
    }
}

static void count_obstacle(struct map_survey *survey, const struct obstacle *found)
{
    const hm_box *best = &survey->obstacle;
    bool is_earlier = found->top < best->y || (found->top == best->y && found->left < best->x);
    if (survey->obstacle_count++ == 0 || found->pixels < survey->obstacle_pixels ||
        (found->pixels == survey->obstacle_pixels && is_earlier)) {
        survey->obstacle_pixels = found->pixels;
        survey->obstacle = (hm_box){found->left, found->top, found->right - found->left,
                                    found->bottom - found->top};
    }
}

/* A root that the next row leaves alone is a whole obstacle. An empty row after the last ends them
 * all, and leaves the lines clear for the columns. */
static void survey_rows(struct surveyor *self, const struct map *map)
{
    for (int32_t y = 0; y <= map->height; y++) {
        scan_next_line(self, map_row(map, y), y < map->height ? map->width : 0, y);
        compare_lines(self, y, false);
        for (int32_t i = 0; i < self->before.count; i++)
            if (self->before.runs[i].parent == &self->before.runs[i])
                count_obstacle(&self->survey, &self->before.runs[i].obstacle);
    }
}

static void survey_columns(struct surveyor *self, const struct map *map)
{
    /* Not a power of two, where every column would fall in one cache set. */
    size_t stride = (size_t)map->height | STRIP;
    SCOPED_BLOCK uint8_t *strip = allocate(STRIP, stride);
    for (int32_t left = 0; left < map->width && self->survey.wall_thickness != 1; left += STRIP) {
        int32_t count = map->width - left < STRIP ? map->width - left : STRIP;
        for (int32_t y = 0; y < map->height; y++) {
            const uint8_t *from = map_row(map, y) + left;
            for (int32_t i = 0; i < count; i++)
                strip[(size_t)i * stride + (size_t)y] = from[i];
        }
        for (int32_t i = 0; i < count; i++) {
            scan_next_line(self, strip + (size_t)i * stride, map->height, left + i);
            compare_lines(self, left + i, true);
        }
    }
}

struct map_survey map_survey(const struct map *map)
{
    size_t most_runs = (size_t)(map->width > map->height ? map->width : map->height) / 2 + 1;
    SCOPED_BLOCK struct solid_run *runs = allocate(2 * most_runs, sizeof *runs);
    struct surveyor self = {.before.runs = runs, .now.runs = runs + most_runs};
    survey_rows(&self, map);
    survey_columns(&self, map);
    return self.survey;
}
