/* LDtk projects and levels. The walls are in IntGrid layers, which hold a number for each cell. */
#include "input/maps/levels/ldtk.h"

#include <stdlib.h>

#include "input/maps/cell_values.h"
#include "input/maps/levels/canvas.h"
#include "input/maps/levels/name_choice.h"
#include "input/maps/levels/where.h"
#include "input/maps/linked_file.h"
#include "support/words.h"

struct ldtk {
    struct reader *reader;
    const json_t *project, *level;
    struct cell_values values;
    struct {
        const json_t **items; /* those that are chosen */
        size_t count;
    } layers;
};

struct int_grid {
    long long width, height;
    const json_t *cells;
    json_t *kept; /* under --where, an object with the values that it keeps as its keys */
};

bool is_ldtk(const json_t *root)
{
    return json_object_get(root, "levels") || json_object_get(root, "worlds") ||
           json_object_get(root, "layerInstances");
}

static const char *key_of(const json_t *value, char key[NUMBER_ROOM])
{
    return spell_double(json_number_value(value), key);
}

/* The project gives each value of a layer a name, which serves as its class. */
static json_t *kept_values(const struct ldtk *ldtk, const json_t *layer)
{
    const json_t *definitions = json_object_get(json_object_get(ldtk->project, "defs"), "layers");
    const json_t *values = NULL;
    for (size_t i = 0; i < json_array_size(definitions); i++)
        if (json_equal(json_object_get(json_array_get(definitions, i), "identifier"),
                       json_object_get(layer, "__identifier")))
            values = json_object_get(json_array_get(definitions, i), "intGridValues");
    json_t *kept = or_exit(json_object());
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        char key[NUMBER_ROOM];
        if (where_judge_class(ldtk->reader->options->where, tree_text(value, "identifier", "")) ==
            VERDICT_KEEP)
            json_object_set_new(kept, key_of(json_object_get(value, "value"), key), json_true());
    }
    return kept;
}

/* Unless this fails, the caller releases grid->kept. */
static bool open_grid(const struct ldtk *ldtk, const json_t *layer, struct int_grid *grid)
{
    struct error *error = ldtk->reader->error;
    *grid = (struct int_grid){.cells = json_object_get(layer, "intGridCsv")};
    if (!tree_whole(layer, "__cWid", &grid->width, error) ||
        !tree_whole(layer, "__cHei", &grid->height, error) ||
        !reader_check_size(ldtk->reader, grid->width, grid->height))
        return false;
    if (!json_is_array(grid->cells))
        return fail(error, "it has no \"intGridCsv\"; save the project with a newer LDtk");
    if (json_array_size(grid->cells) != (size_t)(grid->width * grid->height))
        return fail(error, "it has %zu values for %lld x %lld cells", json_array_size(grid->cells),
                    grid->width, grid->height);
    grid->kept = ldtk->reader->options->where ? kept_values(ldtk, layer) : NULL;
    return true;
}

static bool judge_cell(const struct ldtk *ldtk, const struct int_grid *grid, size_t i,
                       uint8_t *solid)
{
    const json_t *cell = json_array_get(grid->cells, i);
    char key[NUMBER_ROOM];
    if (!json_is_number(cell))
        return fail(ldtk->reader->error, "cell %zu is not a number", i + 1);
    if (!cell_values_judge(&ldtk->values, json_number_value(cell), solid))
        return fail_in(ldtk->reader->error, "cell %zu", i + 1);
    *solid = *solid && (!grid->kept || json_object_get(grid->kept, key_of(cell, key)));
    return true;
}

static bool lay_out_cells(const struct ldtk *ldtk, const struct int_grid *grid, const json_t *layer)
{
    struct reader *reader = ldtk->reader;
    double x = json_number_value(json_object_get(layer, "__pxTotalOffsetX"));
    double y = json_number_value(json_object_get(layer, "__pxTotalOffsetY"));
    if (!reader_allocate(reader, grid->width, grid->height))
        return false;
    for (size_t i = 0; i < map_area(reader->map); i++)
        if (!judge_cell(ldtk, grid, i, &reader->map->pixels[i]))
            return false;
    if (x != 0 || y != 0)
        warning("%s: the layer's offset of (%g, %g) px is left out; --shapes applies it",
                reader->input->name, x, y);
    return true;
}

static bool draw_cells(const struct ldtk *ldtk, const struct int_grid *grid, const json_t *layer,
                       struct canvas *canvas)
{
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
            uint8_t solid;
            square.place = transform_shift(
                (struct vector){(double)x * square.size.x, (double)y * square.size.y});
            if (!judge_cell(ldtk, grid, i, &solid) ||
                (solid && !canvas_draw(canvas, &square, transform_shift(offset))))
                return false;
        }
    }
    return true;
}

/* With no canvas, the layer becomes the map, at a pixel a cell. */
static bool read_layer(const struct ldtk *ldtk, const json_t *layer, struct canvas *canvas)
{
    struct int_grid grid;
    bool done = open_grid(ldtk, layer, &grid) && (canvas ? draw_cells(ldtk, &grid, layer, canvas)
                                                         : lay_out_cells(ldtk, &grid, layer));
    json_decref(grid.kept);
    return done ||
           fail_in(ldtk->reader->error, "layer \"%s\"", tree_text(layer, "__identifier", ""));
}

static bool draw_level(struct canvas *canvas, void *context)
{
    const struct ldtk *ldtk = context;
    struct vector size = {0, 0};
    if (!tree_vector(ldtk->level, "pxWid", "pxHei", &size, ldtk->reader->error) ||
        !canvas_cover(canvas, (struct vector){0, 0}, size))
        return false;
    for (size_t i = 0; i < ldtk->layers.count; i++)
        if (!read_layer(ldtk, ldtk->layers.items[i], canvas))
            return false;
    return true;
}

static bool read_level(struct ldtk *ldtk, const json_t *level)
{
    struct reader *reader = ldtk->reader;
    const struct map_options *options = reader->options;
    const json_t *layers = json_object_get(level, "layerInstances");
    struct name_choice choice = layer_choice(options, "IntGrid layer");
    ldtk->level = level;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        if (strcmp(tree_text(layer, "__type", ""), "IntGrid") == 0 &&
            name_choice_offer(&choice, tree_text(layer, "__identifier", ""), OFFER_CELLS))
            APPEND(&ldtk->layers, layer);
    }
    if (!name_choice_check(&choice, reader->error))
        return false;
    reader_rule(reader, "%s in %s of the level \"%.60s\"",
                options->where ? options->where : cell_values_words(&ldtk->values), choice.chosen,
                tree_text(level, "identifier", ""));
    if (options->where)
        reader->advice = "--where with the name of a value, and the project's file as the map";
    if (options->shapes)
        return canvas_make_map(reader, draw_level, ldtk);
    return ldtk->layers.items && read_layer(ldtk, ldtk->layers.items[0], NULL);
}

/* A level's file is never asked for a further file, so there is no room for a cycle. */
static bool read_level_file(struct reader *reader, void *ldtk)
{
    input_begin_text(reader->input);
    json_t *level = tree_load(reader);
    bool done = level && read_level(ldtk, level);
    json_decref(level);
    return done;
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
        .option = "--level", .noun = "level", .wanted = reader->options->level};
    if (json_object_get(root, "layerInstances") &&
        name_choice_offer(&choice, tree_text(root, "identifier", ""), OFFER_CELLS))
        level = root;
    offer_levels(&choice, root, &level);
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        name_choice_enter_group(&choice, tree_text(json_array_get(worlds, i), "identifier", ""));
        offer_levels(&choice, json_array_get(worlds, i), &level);
        name_choice_leave_group(&choice);
    }
    if (!name_choice_check(&choice, reader->error))
        return false;
    const char *file = tree_text(level, "externalRelPath", NULL);
    char path[PATH_MAX];
    bool done = file && !tree_has(level, "layerInstances")
                    ? linked_path(reader->input->name, span_of(file), path, reader->error) &&
                          linked_read(reader, path, read_level_file, ldtk)
                    : read_level(ldtk, level);
    return done || fail_in(reader->error, "level %s", choice.chosen);
}

bool read_ldtk(struct reader *reader, const json_t *root)
{
    struct ldtk ldtk = {.reader = reader, .project = root};
    bool done = cell_values_begin(&ldtk.values, reader) && read_project(&ldtk);
    free(ldtk.layers.items);
    return done;
}
