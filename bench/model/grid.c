#include "model/grid.h"

#include "input/maps/map.h"
#include "support/words.h"

static size_t place_of(const char *setting)
{
    size_t place = 0;
    while (strcmp(all_settings()[place]->field.name, setting) != 0)
        place++;
    return place;
}

const struct texts *grid_values(const struct grid *grid, const char *setting)
{
    return &grid->lists[place_of(setting)];
}

void grid_add(struct grid *grid, const char *setting, const char *value)
{
    APPEND(&grid->lists[place_of(setting)], intern(value));
}

void grid_set(struct grid *grid, const char *setting, const char *value)
{
    grid->lists[place_of(setting)] = (struct texts){0};
    if (value)
        grid_add(grid, setting, value);
}

struct grid grid_over(const struct grid *over, struct grid under)
{
    for (size_t k = 0; k < MOST_SETTINGS; k++)
        if (over->lists[k].count)
            under.lists[k] = over->lists[k];
    return under;
}

struct grid grid_of(const char *words)
{
    struct grid grid = {0};
    struct texts settings = split(words, " ");
    FOR_EACH (setting, &settings) {
        struct texts sides = split(*setting, "=");
        grid.lists[place_of(sides.items[0])] = split(sides.items[1], ",");
    }
    return grid;
}

bool grid_from_json(json_t *object, struct grid *grid, struct error *error)
{
    *grid = (struct grid){0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at), *cells = NULL;
        const struct setting *setting = setting_find(name);
        json_t *value = json_object_iter_value(at);
        size_t count = json_is_array(value) ? json_array_size(value) : 1;
        if (!setting)
            return fail(error, "there is no setting \"%s\"", name);
        if (!count)
            return fail(error, "%s: the list is empty", name);
        for (size_t k = 0; k < count; k++) {
            const char *text =
                field_text_of_json(json_is_array(value) ? json_array_get(value, k) : value);
            if (!text)
                return fail(error, "%s: a value must be a text, a number, true or false", name);
            if (setting->field.type == FIELD_CELLS) /* all of them are chased at once */
                grid_set(grid, name, cells = join_words(cells, " ", text));
            else
                grid_add(grid, name, text);
        }
    }
    return true;
}

bool grid_expand_folders(struct grid *grid, struct error *error)
{
    struct texts maps = {0};
    bool listed = true;
    FOR_EACH (argument, grid_values(grid, "map"))
        listed = listed && map_list_add(&maps, *argument, error);
    grid->lists[place_of("map")] = maps;
    return listed;
}
