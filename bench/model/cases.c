#include "model/cases.h"

#include <stdlib.h>
#include <string.h>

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
        APPEND_OWNED(cases, *work);
}

struct case_groups cases_group(const struct cases *cases, unsigned parts)
{
    struct case_groups groups = {0};
    json_auto_t *places = or_exit(json_object());
    for (size_t k = 0; k < cases->count; k++) {
        size_t group = json_number_key(places, case_key(&cases->items[k], parts));
        if (group >= groups.count)
            APPEND(&groups, (struct case_group){0});
        APPEND(&groups.items[group], k);
    }
    return groups;
}

static const char *in_metres(const char *text)
{
    const char *colon = strchr(text, ':');
    if (!*text || strchr(text, 'm') || strstr(text, "px"))
        return text;
    return colon ? internf("%.*sm%sm", (int)(colon - text), text, colon) : internf("%sm", text);
}

/* Lays the given values, with their units, over the defaults, and checks each. */
static bool merge(struct grid *all, const struct grid *defaults, const struct grid *given,
                  struct error *error)
{
    const struct texts *units = grid_values(given, "units");
    if (units->count > 1)
        return fail(error, "units: takes one value, not a list");
    *all = defaults ? grid_over(given, *defaults) : *given;
    size_t combinations = 1;
    for (size_t k = 0; all_settings()[k]; k++) {
        const struct field *field = &all_settings()[k]->field;
        if (given->lists[k].count && field_has_unit(field) && texts_has(units, "world")) {
            grid_set(all, field->name, NULL);
            FOR_EACH (text, &given->lists[k])
                grid_add(all, field->name, in_metres(*text));
        }
        FOR_EACH (text, &all->lists[k])
            if (!field_parse(field, *text, &(struct bench_case){0}, error))
                return fail_in(error, "%s", field->name);
        if (all->lists[k].count && field != &map_setting.field)
            combinations *= all->lists[k].count;
        if (combinations > GRID_MAX)
            return fail(error, "%s: the lists make more cases than the limit of %d", field->name,
                        GRID_MAX);
    }
    return true;
}

/* Makes combination `number`, on the first map. The last setting changes fastest. False past the
 * last. */
static bool combine(const struct grid *grid, size_t number, struct bench_case *work)
{
    *work = *default_case();
    for (size_t k = MOST_SETTINGS; k-- > 0;) {
        const struct texts *values = &grid->lists[k];
        if (!values->count)
            continue;
        size_t count = all_settings()[k] == &map_setting ? 1 : values->count;
        field_parse(&all_settings()[k]->field, values->items[number % count], work,
                    &(struct error){""});
        number /= count;
    }
    return number == 0;
}

static bool add_combinations(struct cases *cases, const struct grid *grid, struct error *error)
{
    bool any = false, placed = grid_has(grid, "placement");
    struct error senseless = {""};
    struct bench_case work;
    for (size_t number = 0; combine(grid, number, &work); number++) {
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
static bool add_on_each_map(struct cases *cases, struct cases *sifted, const struct texts *maps,
                            struct error *error)
{
    double count = (double)cases->count;
    FOR_EACH (work, sifted)
        count += case_uses(work, &map_setting) && maps->count ? (double)maps->count : 1;
    if (count > CASES_MAX)
        return fail(error, "there are %.0f cases, more than the limit of %d", count, CASES_MAX);
    FOR_EACH (work, sifted) {
        cases_add(cases, work);
        for (size_t m = 1; m < maps->count && case_uses(work, &map_setting); m++) {
            work->map = maps->items[m];
            cases_add(cases, work);
        }
    }
    return true;
}

bool cases_add_grid(struct cases *cases, const struct grid *defaults, const struct grid *given,
                    struct error *error)
{
    struct grid all;
    SCOPED(cases_free) struct cases sifted = {0};
    return merge(&all, defaults, given, error) && add_combinations(&sifted, &all, error) &&
           add_on_each_map(cases, &sifted, grid_values(&all, "map"), error);
}

bool grid_first(const struct grid *defaults, const struct grid *given, struct bench_case *work,
                struct error *error)
{
    struct grid all;
    return merge(&all, defaults, given, error) && combine(&all, 0, work);
}
