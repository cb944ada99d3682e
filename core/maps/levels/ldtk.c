/* LDtk projects and levels. The walls are in IntGrid layers, which hold a number for each cell. */
#include <math.h>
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
    const json_t *level;
    const json_t *definitions; /* of the layers; NULL if a level's file has no project beside it */
    struct cell_values values;
    struct ITEMS_OF(struct int_grid) layers;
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

static void list_names(const struct ldtk *ldtk, const json_t *layer, struct name_list *list)
{
    const json_t *definition =
        find_by(ldtk->definitions, "identifier", json_object_get(layer, "__identifier"));
    const json_t *values = json_object_get(definition, "intGridValues");
    const json_t *groups = json_object_get(definition, "intGridValuesGroups");
    list->count = json_array_size(values);
    if (list->count > MAX_VALUES || json_array_size(groups) > MAX_VALUES)
        reader_fail(ldtk->reader, "it is over the limit of %d values or groups", MAX_VALUES);
    for (size_t i = 0; i < list->count; i++) {
        const json_t *value = json_array_get(values, i);
        const json_t *group = find_by(groups, "uid", json_object_get(value, "groupUid"));
        list->items[i] =
            (struct value_names){.value = json_number_value(json_object_get(value, "value")),
                                 .own = tree_text(value, "identifier", ""),
                                 .group = tree_text(group, "identifier", "")};
    }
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
static void check_one_meaning(const struct name_list *list, struct reader *reader)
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
    if (count > 1)
        reader_fail(reader,
                    "it uses %zu values that have names; give {where} the value or group that is "
                    "solid, or {free} the numbers that are free ({free 0} if all are solid): %s",
                    count, text);
}

static void judge_cells(struct ldtk *ldtk, const json_t *cells, struct int_grid *grid)
{
    struct reader *reader = ldtk->reader;
    const hm_map_options *options = reader->options;
    struct name_list names;
    list_names(ldtk, grid->layer, &names);
    grid->solid = reader_memory(reader, json_array_size(cells));
    double last = NAN;
    uint8_t solid = 0;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (!json_is_number(cell))
            reader_fail(reader, "cell %zu is not a number", i + 1);
        if (json_number_value(cell) != last) {
            last = json_number_value(cell);
            if (!cell_values_judge(&ldtk->values, last, &solid))
                reader_fail_in(reader, "cell %zu", i + 1);
            solid = use_value(&names, last, options->where) && solid;
        }
        cell_values_count(&ldtk->values, last, solid, 1);
        grid->solid[i] = solid;
    }
    if (!options->where && !options->free_values)
        check_one_meaning(&names, reader);
}

static size_t enter_layer(struct reader *reader, const struct int_grid *grid)
{
    return reader_enter(reader, "layer \"%s\": ", tree_text(grid->layer, "__identifier", ""));
}

static void read_grid(struct ldtk *ldtk, struct int_grid *grid)
{
    struct reader *reader = ldtk->reader;
    const json_t *cells = json_object_get(grid->layer, "intGridCsv");
    size_t outer = enter_layer(reader, grid);
    grid->width = tree_whole(reader, grid->layer, "__cWid");
    grid->height = tree_whole(reader, grid->layer, "__cHei");
    reader_check_size(reader, grid->width, grid->height);
    if (!json_is_array(cells))
        reader_fail(reader, "it has no \"intGridCsv\"; save the project with a newer LDtk");
    if (json_array_size(cells) != (size_t)(grid->width * grid->height))
        reader_fail(reader, "it has %zu values for %lld x %lld cells", json_array_size(cells),
                    grid->width, grid->height);
    if (grid->is_chosen)
        judge_cells(ldtk, cells, grid);
    reader_leave(reader, outer);
}

static double member_of(const struct int_grid *grid, const char *key)
{
    return json_number_value(json_object_get(grid->layer, key));
}

/* A pixel a cell, which needs the layers to have the same cells. */
static void lay_out_cells(const struct ldtk *ldtk)
{
    struct reader *reader = ldtk->reader;
    const struct int_grid *first = ldtk->layers.items;
    reader_allocate(reader, first->width, first->height);
    FOR_EACH (grid, &ldtk->layers) {
        double x = member_of(grid, "__pxTotalOffsetX"), y = member_of(grid, "__pxTotalOffsetY");
        if (grid->width != first->width || grid->height != first->height ||
            member_of(grid, "__gridSize") != member_of(first, "__gridSize"))
            reader_fail(reader, "the layers' cells differ in size; {shapes} draws them together");
        if (x != member_of(first, "__pxTotalOffsetX") || y != member_of(first, "__pxTotalOffsetY"))
            reader_fail(reader, "the layers' offsets differ; {shapes} draws them together");
        for (size_t i = 0; i < map_area(reader->map); i++)
            reader->map->pixels[i] |= grid->solid[i];
        if (x != 0 || y != 0)
            reader_warn(reader,
                        "the layer's offset of (%g, %g) px is left out; {shapes} applies it", x, y);
    }
}

static void draw_cells(struct reader *reader, const struct int_grid *grid, struct canvas *canvas)
{
    const json_t *layer = grid->layer, *cells = json_object_get(layer, "intGridCsv");
    size_t outer = enter_layer(reader, grid);
    double side = (double)tree_whole(reader, layer, "__gridSize");
    struct vector offset =
        tree_vector(reader, layer, "__pxTotalOffsetX", "__pxTotalOffsetY", ZERO_VECTOR);
    if (side < 1)
        reader_fail(reader, "\"__gridSize\" must be 1 or more");
    struct shape square = {.form = SHAPE_RECTANGLE, .size = {side, side}};
    for (size_t y = 0, i = 0; y < (size_t)grid->height; y++) {
        for (size_t x = 0; x < (size_t)grid->width; x++, i++) {
            square.place = transform_shift((struct vector){(double)x * side, (double)y * side});
            bool is_solid = grid->is_chosen && grid->solid[i];
            if (is_solid || json_number_value(json_array_get(cells, i)) != 0)
                canvas_draw(canvas, &square, transform_shift(offset), is_solid);
        }
    }
    reader_leave(reader, outer);
}

static void draw_level(struct canvas *canvas, void *context)
{
    const struct ldtk *ldtk = context;
    struct vector size = tree_vector(ldtk->reader, ldtk->level, "pxWid", "pxHei", ZERO_VECTOR);
    canvas_cover(canvas, ZERO_VECTOR, size);
    FOR_EACH (grid, &ldtk->layers)
        draw_cells(ldtk->reader, grid, canvas);
}

static void read_level(struct ldtk *ldtk, const json_t *level)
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
        if (grid.is_chosen || options->shapes)
            READER_ADD(reader, &ldtk->layers, grid);
    }
    name_choice_check(&choice, reader);
    for (size_t i = 0; i < ldtk->layers.count; i++) {
        struct int_grid *grid = &ldtk->layers.items[i];
        if (grid->is_chosen)
            name_choice_confirm(&choice, tree_text(grid->layer, "__identifier", ""), 0);
        read_grid(ldtk, grid);
    }
    reader_rule(reader, "%s in %s of the level \"%.60s\"",
                options->where ? options->where : ldtk->values.words, choice.chosen,
                tree_text(level, "identifier", ""));
    if (options->where)
        reader_advise(reader,
                      "{where} with the name of a value, and the project's file as the map");
    if (options->shapes)
        canvas_make_map(reader, draw_level, ldtk);
    else
        lay_out_cells(ldtk);
}

static void offer_levels(struct name_choice *choice, const json_t *world, const json_t **chosen)
{
    const json_t *levels = json_object_get(world, "levels");
    for (size_t i = 0; i < json_array_size(levels); i++)
        if (name_choice_offer(choice, tree_text(json_array_get(levels, i), "identifier", ""),
                              OFFER_CELLS))
            *chosen = json_array_get(levels, i);
}

static const json_t *choose_level(struct reader *reader, const json_t *root)
{
    const json_t *worlds = json_object_get(root, "worlds"), *level = NULL;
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
    name_choice_check(&choice, reader);
    return level;
}

/* Only the project has the values' names. LDtk keeps the levels of NAME.ldtk in the folder NAME. */
static const json_t *find_definitions(struct reader *reader, const json_t *root)
{
    char path[PATH_MAX], folder[PATH_MAX];
    if (definitions_in(root) || !json_object_get(root, "layerInstances") ||
        !linked_path(reader->input->name, span_of("."), path, &reader->error) ||
        !realpath(path, folder) ||
        snprintf(path, sizeof path, "%s.ldtk", folder) >= (int)sizeof path ||
        access(path, F_OK) != 0)
        return definitions_in(root);
    size_t outer = reader_enter(reader, "project: ");
    const json_t *project = tree_linked(reader, "", path, folder);
    reader_leave(reader, outer);
    return definitions_in(project);
}

void read_ldtk(struct reader *reader, const json_t *root)
{
    struct ldtk ldtk = {.reader = reader};
    cell_values_begin(&ldtk.values, reader);
    ldtk.definitions = find_definitions(reader, root);
    const json_t *level = choose_level(reader, root);
    const char *file = tree_text(level, "externalRelPath", NULL);
    char path[PATH_MAX];
    size_t outer = reader_enter(reader, "level \"%.60s\": ", tree_text(level, "identifier", ""));
    if (file && !tree_has(level, "layerInstances"))
        level = tree_linked(reader, reader->input->name, file, path);
    read_level(&ldtk, level);
    reader_leave(reader, outer);
}
