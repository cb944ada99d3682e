/* LDtk projects and levels. The walls are in IntGrid layers, which hold a number for each cell. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "maps/grids/cell_values.h"
#include "maps/levels/canvas.h"
#include "maps/levels/name_choice.h"
#include "maps/levels/where.h"

enum { MAX_VALUES = 1024 };

struct int_grid {
    const json_t *layer;
    long long width, height;
    bool is_chosen; /* under `shapes` the others are kept too, since the mask covers them */
    uint8_t *solid; /* for each cell, if it is chosen */
};

struct ldtk {
    struct reader *reader;
    const json_t *project, *level;
    const json_t *definitions; /* of the layers; NULL if a level's file has no project beside it */
    struct cell_values values;
    struct {
        struct int_grid *items;
        size_t count;
    } layers;
};

/* The first object in `list` that has `value` under `key`; or NULL. */
static const json_t *find_by(const json_t *list, const char *key, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_object_get(json_array_get(list, i), key), value))
            return json_array_get(list, i);
    return NULL;
}

/* What the project calls one of a layer's values. Either name may be empty. */
struct value_names {
    double value;
    const char *own, *group;
    bool is_used;
};

struct name_list {
    struct value_names items[MAX_VALUES];
    size_t count;
};

static const json_t *definitions_in(const json_t *project)
{
    return json_object_get(json_object_get(project, "defs"), "layers");
}

static bool list_names(const struct ldtk *ldtk, const json_t *layer, struct name_list *list)
{
    const json_t *definition =
        find_by(ldtk->definitions, "identifier", json_object_get(layer, "__identifier"));
    const json_t *values = json_object_get(definition, "intGridValues");
    const json_t *groups = json_object_get(definition, "intGridValuesGroups");
    list->count = json_array_size(values);
    if (list->count > MAX_VALUES || json_array_size(groups) > MAX_VALUES)
        return fail(ldtk->reader->error, "it is over the limit of %d values or groups", MAX_VALUES);
    for (size_t i = 0; i < list->count; i++) {
        const json_t *value = json_array_get(values, i);
        const json_t *group = find_by(groups, "uid", json_object_get(value, "groupUid"));
        list->items[i] =
            (struct value_names){.value = json_number_value(json_object_get(value, "value")),
                                 .own = tree_text(value, "identifier", ""),
                                 .group = tree_text(group, "identifier", "")};
    }
    return true;
}

/* Notes that a value is used, and says whether `where` keeps it: by its name, or its group's. */
static bool use_value(struct name_list *list, double value, const char *where)
{
    for (struct value_names *names = list->items; names < list->items + list->count; names++) {
        if (names->value == value) {
            names->is_used = true;
            return !where || where_keeps_value(where, names->own, names->group);
        }
    }
    return !where || where_keeps_value(where, "", "");
}

/* Values that were given names, such as stone and ladder, are unlikely all to be walls. */
static bool check_one_meaning(const struct name_list *list, const struct reader *reader)
{
    char text[640] = "";
    size_t count = 0;
    for (const struct value_names *names = list->items; names < list->items + list->count;
         names++) {
        if (!names->is_used || !(*names->own || *names->group))
            continue;
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s%g is \"%s\"%s%s%s", count++ ? ", " : "",
                 names->value, names->own, *names->group ? " in \"" : "", names->group,
                 *names->group ? "\"" : "");
    }
    return count < 2 ||
           reader_fail(
               reader,
               "it uses %zu values that have names; give {where} the value or group that is "
               "solid, or {free} the numbers that are free ({free 0} if all are solid): %s",
               count, text);
}

static bool judge_cells(struct ldtk *ldtk, const json_t *cells, struct int_grid *grid)
{
    const hm_map_options *options = ldtk->reader->options;
    struct error *error = ldtk->reader->error;
    struct name_list names;
    if (!list_names(ldtk, grid->layer, &names))
        return false;
    double last = NAN;
    uint8_t solid = 0;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (!json_is_number(cell))
            return fail(error, "cell %zu is not a number", i + 1);
        if (json_number_value(cell) != last) {
            last = json_number_value(cell);
            if (!cell_values_judge(&ldtk->values, last, &solid))
                return fail_in(error, "cell %zu", i + 1);
            solid = use_value(&names, last, options->where) && solid;
        }
        cell_values_count(&ldtk->values, last, solid, 1);
        grid->solid[i] = solid;
    }
    return options->where || options->free_values || check_one_meaning(&names, ldtk->reader);
}

static bool read_grid(struct ldtk *ldtk, struct int_grid *grid)
{
    struct error *error = ldtk->reader->error;
    const json_t *cells = json_object_get(grid->layer, "intGridCsv");
    if (!tree_whole(grid->layer, "__cWid", &grid->width, error) ||
        !tree_whole(grid->layer, "__cHei", &grid->height, error) ||
        !reader_check_size(ldtk->reader, grid->width, grid->height))
        return false;
    if (!json_is_array(cells))
        return fail(error, "it has no \"intGridCsv\"; save the project with a newer LDtk");
    if (json_array_size(cells) != (size_t)(grid->width * grid->height))
        return fail(error, "it has %zu values for %lld x %lld cells", json_array_size(cells),
                    grid->width, grid->height);
    if (!grid->is_chosen)
        return true;
    grid->solid = malloc(json_array_size(cells));
    return grid->solid ? judge_cells(ldtk, cells, grid) : fail_memory(error);
}

static bool fail_in_layer(const struct ldtk *ldtk, const struct int_grid *grid)
{
    return fail_in(ldtk->reader->error, "layer \"%s\"", tree_text(grid->layer, "__identifier", ""));
}

static double member_of(const struct int_grid *grid, const char *key)
{
    return json_number_value(json_object_get(grid->layer, key));
}

/* A pixel a cell, which needs the layers to have the same cells. */
static bool lay_out_cells(const struct ldtk *ldtk)
{
    struct reader *reader = ldtk->reader;
    const struct int_grid *first = ldtk->layers.items;
    if (!first || !reader_allocate(reader, first->width, first->height))
        return false;
    FOR_EACH (grid, &ldtk->layers) {
        double x = member_of(grid, "__pxTotalOffsetX"), y = member_of(grid, "__pxTotalOffsetY");
        if (grid->width != first->width || grid->height != first->height ||
            member_of(grid, "__gridSize") != member_of(first, "__gridSize"))
            return reader_fail(reader,
                               "the layers' cells differ in size; {shapes} draws them together");
        if (x != member_of(first, "__pxTotalOffsetX") || y != member_of(first, "__pxTotalOffsetY"))
            return reader_fail(reader, "the layers' offsets differ; {shapes} draws them together");
        for (size_t i = 0; i < map_area(reader->map); i++)
            reader->map->pixels[i] |= grid->solid[i];
        if (x != 0 || y != 0)
            reader_warn(reader,
                        "the layer's offset of (%g, %g) px is left out; {shapes} applies it", x, y);
    }
    return true;
}

static bool draw_cells(const struct ldtk *ldtk, const struct int_grid *grid, struct canvas *canvas)
{
    const json_t *layer = grid->layer, *cells = json_object_get(layer, "intGridCsv");
    struct error *error = ldtk->reader->error;
    struct vector offset = {0, 0};
    long long side;
    if (!tree_whole(layer, "__gridSize", &side, error) ||
        !tree_vector(layer, "__pxTotalOffsetX", "__pxTotalOffsetY", &offset, error))
        return false;
    if (side < 1)
        return fail(error, "\"__gridSize\" must be 1 or more");
    struct shape square = {.form = SHAPE_RECTANGLE, .size = {(double)side, (double)side}};
    for (size_t y = 0, i = 0; y < (size_t)grid->height; y++) {
        for (size_t x = 0; x < (size_t)grid->width; x++, i++) {
            square.place = transform_shift(
                (struct vector){(double)x * square.size.x, (double)y * square.size.y});
            bool is_solid = grid->is_chosen && grid->solid[i];
            if ((is_solid || json_number_value(json_array_get(cells, i)) != 0) &&
                !canvas_draw(canvas, &square, transform_shift(offset), is_solid))
                return false;
        }
    }
    return true;
}

static bool draw_level(struct canvas *canvas, void *context)
{
    const struct ldtk *ldtk = context;
    struct vector size = {0, 0};
    if (!tree_vector(ldtk->level, "pxWid", "pxHei", &size, ldtk->reader->error) ||
        !canvas_cover(canvas, (struct vector){0, 0}, size))
        return false;
    FOR_EACH (grid, &ldtk->layers)
        if (!draw_cells(ldtk, grid, canvas))
            return fail_in_layer(ldtk, grid);
    return true;
}

static bool read_level(struct ldtk *ldtk, const json_t *level)
{
    struct reader *reader = ldtk->reader;
    const hm_map_options *options = reader->options;
    const json_t *layers = json_object_get(level, "layerInstances");
    struct name_choice choice = layer_choice(options, "IntGrid layer");
    ldtk->level = level;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        if (!tree_is(layer, "__type", "IntGrid"))
            continue;
        struct int_grid grid = {.layer = layer};
        grid.is_chosen =
            name_choice_offer(&choice, tree_text(layer, "__identifier", ""), OFFER_CELLS);
        if ((grid.is_chosen || options->shapes) && !LIST_ADD(&ldtk->layers, grid))
            return reader_got_memory(reader, false);
    }
    if (!name_choice_check(&choice, reader))
        return false;
    for (size_t i = 0; i < ldtk->layers.count; i++) {
        struct int_grid *grid = &ldtk->layers.items[i];
        if (grid->is_chosen)
            name_choice_confirm(&choice, tree_text(grid->layer, "__identifier", ""), 0);
        if (!read_grid(ldtk, grid))
            return fail_in_layer(ldtk, grid);
    }
    reader_rule(reader, "%s in %s of the level \"%.60s\"",
                options->where ? options->where : ldtk->values.words, choice.chosen,
                tree_text(level, "identifier", ""));
    if (options->where)
        reader_advise(reader,
                      "{where} with the name of a value, and the project's file as the map");
    return options->shapes ? canvas_make_map(reader, draw_level, ldtk) : lay_out_cells(ldtk);
}

static void offer_levels(struct name_choice *choice, const json_t *world, const json_t **chosen)
{
    const json_t *levels = json_object_get(world, "levels");
    for (size_t i = 0; i < json_array_size(levels); i++)
        if (name_choice_offer(choice, tree_text(json_array_get(levels, i), "identifier", ""),
                              OFFER_CELLS))
            *chosen = json_array_get(levels, i);
}

static bool read_project(struct ldtk *ldtk)
{
    struct reader *reader = ldtk->reader;
    const json_t *root = ldtk->project, *worlds = json_object_get(root, "worlds"), *level = NULL;
    struct name_choice choice = {
        .option = "level", .noun = "level", .wanted = reader->options->level};
    if (json_object_get(root, "layerInstances") &&
        name_choice_offer(&choice, tree_text(root, "identifier", ""), OFFER_CELLS))
        level = root;
    offer_levels(&choice, root, &level);
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        name_choice_enter_group(&choice, tree_text(json_array_get(worlds, i), "identifier", ""));
        offer_levels(&choice, json_array_get(worlds, i), &level);
        name_choice_leave_group(&choice);
    }
    if (!name_choice_check(&choice, reader))
        return false;
    const char *file = tree_text(level, "externalRelPath", NULL);
    char path[PATH_MAX];
    const json_t *content = file && !tree_has(level, "layerInstances")
                                ? tree_linked(reader, reader->input->name, file, path)
                                : level;
    return (content && read_level(ldtk, content)) ||
           fail_in(reader->error, "level \"%.60s\"", tree_text(level, "identifier", ""));
}

/* Only the project has the values' names. LDtk keeps the levels of NAME.ldtk in the folder NAME. */
static bool find_definitions(struct ldtk *ldtk)
{
    struct reader *reader = ldtk->reader;
    char path[PATH_MAX], folder[PATH_MAX];
    ldtk->definitions = definitions_in(ldtk->project);
    if (ldtk->definitions || !json_object_get(ldtk->project, "layerInstances") ||
        !linked_path(reader->input->name, span_of("."), path, reader->error) ||
        !realpath(path, folder) ||
        snprintf(path, sizeof path, "%s.ldtk", folder) >= (int)sizeof path ||
        access(path, F_OK) != 0)
        return true;
    const json_t *project = tree_linked(reader, "", path, folder);
    ldtk->definitions = definitions_in(project);
    return project || fail_in(reader->error, "project");
}

bool read_ldtk(struct reader *reader, const json_t *root)
{
    struct ldtk ldtk = {.reader = reader, .project = root};
    bool done =
        cell_values_begin(&ldtk.values, reader) && find_definitions(&ldtk) && read_project(&ldtk);
    FOR_EACH (grid, &ldtk.layers)
        free(grid->solid);
    free(ldtk.layers.items);
    return done;
}
