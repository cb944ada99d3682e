#include "model/cases.h"

#include <stdlib.h>
#include <string.h>

#include "input/maps/map.h"

void cases_free(struct cases *cases)
{
    free(cases->items);
    json_decref(cases->names);
    *cases = (struct cases){0};
}

void cases_add(struct cases *cases, const struct bench_case *work)
{
    if (!cases->names)
        cases->names = or_exit(json_object());
    size_t known = json_object_size(cases->names);
    if (json_number_key(cases->names, case_name(work)) == known)
        APPEND(cases, *work);
}

struct case_groups cases_group(const struct cases *cases, unsigned parts)
{
    struct case_groups groups = {0};
    json_t *places = or_exit(json_object());
    for (size_t k = 0; k < cases->count; k++) {
        size_t group = json_number_key(places, case_key(&cases->items[k], parts));
        if (group >= groups.count)
            APPEND(&groups, (struct case_group){0});
        APPEND(&groups.items[group], k);
    }
    json_decref(places);
    FOR_EACH (group, &groups)
        scratch_adopt(group->items);
    scratch_adopt(groups.items);
    return groups;
}

size_t grid_count(const json_t *value)
{
    return json_is_array(value) ? json_array_size(value) : value != NULL;
}

json_t *grid_item(json_t *value, size_t place)
{
    return json_is_array(value) ? json_array_get(value, place) : value;
}

bool grid_expand_folders(json_t *grid, struct error *error)
{
    json_t *given = json_object_get(grid, "map");
    struct texts maps = {0};
    bool listed = true;
    for (size_t k = 0; listed && k < grid_count(given); k++)
        listed = map_list_add(&maps, field_text_of_json(grid_item(given, k)), error);
    if (listed && given) {
        json_t *names = or_exit(json_array());
        for (size_t k = 0; k < maps.count; k++)
            json_array_append_new(names, or_exit(json_string_nocheck(maps.items[k])));
        json_object_set_new(grid, "map", names);
    }
    free(maps.items);
    return listed;
}

/* One setting of a grid, and the values that it takes. */
struct axis {
    const struct field *field;
    struct texts values;
};

/* In the order of the settings. The maps are kept apart, since they are combined last. */
struct axes {
    struct axis *items;
    size_t count;
    struct axis maps;
};

static const char *in_metres(const char *text)
{
    const char *colon = strchr(text, ':');
    if (strchr(text, 'm') || strstr(text, "px"))
        return text;
    return colon ? internf("%.*sm%sm", (int)(colon - text), text, colon) : internf("%sm", text);
}

static bool read_axis(struct axis *axis, json_t *values, bool world, struct error *error)
{
    const struct field *field = axis->field;
    if (!grid_count(values))
        return fail(error, "the list is empty");
    for (size_t k = 0; k < grid_count(values); k++) {
        const char *text = field_text_of_json(grid_item(values, k));
        struct bench_case scratch;
        if (!text)
            return fail(error, "a value must be a text, a number, true or false");
        if (world && *text && field_has_unit(field))
            text = in_metres(text);
        if (!field_parse(field, text, &scratch, error))
            return false;
        if (k && field->type == FIELD_CELLS) /* all of them are chased at once */
            axis->values.items[0] = internf("%s %s", axis->values.items[0], text);
        else
            APPEND(&axis->values, text);
    }
    return true;
}

static bool read_axes(struct axes *axes, json_t *defaults, json_t *given, struct error *error)
{
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at))
        if (!setting_find(json_object_iter_key(at)))
            return fail(error, "there is no setting \"%s\"", json_object_iter_key(at));
    json_t *units = json_object_get(given, "units");
    if (grid_count(units) > 1)
        return fail(error, "units: takes one value, not a list");
    bool world = intern(field_text_of_json(grid_item(units, 0))) == intern("world");
    size_t combinations = 1;
    FOR_EACH_SETTING (setting) {
        const struct field *field = &setting->field;
        json_t *own = json_object_get(given, field->name);
        json_t *values = own ? own : json_object_get(defaults, field->name);
        if (!values)
            continue;
        bool is_map = setting == &map_setting;
        if (!is_map)
            APPEND(axes, (struct axis){0});
        struct axis *axis = is_map ? &axes->maps : &axes->items[axes->count - 1];
        axis->field = field;
        if (!read_axis(axis, values, own && world, error))
            return fail_in(error, "%s", field->name);
        combinations *= is_map ? 1 : axis->values.count;
        if (combinations > GRID_MAX)
            return fail(error, "%s: the lists make more cases than the limit of %d", field->name,
                        GRID_MAX);
    }
    return true;
}

/* Makes combination `number`, on the first map. The last setting changes fastest. False past the
 * last. */
static bool combine(const struct axes *axes, size_t number, struct bench_case *work)
{
    struct error checked_already;
    *work = *default_case();
    if (axes->maps.values.count)
        work->map = intern(axes->maps.values.items[0]);
    for (size_t k = axes->count; k-- > 0;) {
        const struct texts *values = &axes->items[k].values;
        field_parse(axes->items[k].field, values->items[number % values->count], work,
                    &checked_already);
        number /= values->count;
    }
    return number == 0;
}

static bool add_combinations(struct cases *cases, const struct axes *axes, bool placed,
                             struct error *error)
{
    bool any = false;
    struct error senseless = {""};
    struct bench_case work;
    for (size_t number = 0; combine(axes, number, &work); number++) {
        if (!placed && case_kind(&work) && case_kind(&work)->placed_anywhere)
            work.placement = PLACEMENT_ANYWHERE;
        if (case_settle(&work, &senseless)) {
            cases_add(cases, &work);
            any = true;
        } else if (!case_kind(&work)) {
            return fail(error, "%s", senseless.message);
        }
    }
    return any || fail(error, "%s", senseless.message);
}

/* Most combinations are senseless or repeat another, so they are sifted before the maps multiply
 * them. */
static bool add_on_each_map(struct cases *cases, const struct cases *sifted,
                            const struct axis *maps, struct error *error)
{
    double count = (double)cases->count;
    for (size_t k = 0; k < sifted->count; k++)
        count += case_uses(&sifted->items[k], &map_setting) && maps->values.count
                     ? (double)maps->values.count
                     : 1;
    if (count > CASES_MAX)
        return fail(error, "there are %.0f cases, more than the limit of %d", count, CASES_MAX);
    for (size_t k = 0; k < sifted->count; k++) {
        struct bench_case work = sifted->items[k];
        cases_add(cases, &work);
        for (size_t m = 1; m < maps->values.count && case_uses(&work, &map_setting); m++) {
            work.map = intern(maps->values.items[m]);
            cases_add(cases, &work);
        }
    }
    return true;
}

static void free_axes(struct axes *axes)
{
    FOR_EACH (axis, axes)
        free(axis->values.items);
    free(axes->items);
    free(axes->maps.values.items);
}

bool cases_add_grid(struct cases *cases, json_t *defaults, json_t *given, struct error *error)
{
    struct axes axes = {0};
    struct cases sifted = {0};
    bool placed = json_object_get(given, "placement") || json_object_get(defaults, "placement");
    bool added = read_axes(&axes, defaults, given, error) &&
                 add_combinations(&sifted, &axes, placed, error) &&
                 add_on_each_map(cases, &sifted, &axes.maps, error);
    cases_free(&sifted);
    free_axes(&axes);
    return added;
}

bool grid_first(json_t *defaults, json_t *given, struct bench_case *work, struct error *error)
{
    struct axes axes = {0};
    bool read = read_axes(&axes, defaults, given, error) && combine(&axes, 0, work);
    free_axes(&axes);
    return read;
}
