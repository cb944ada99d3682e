#include "model/suite.h"

#include <string.h>
#include <unistd.h>

#include "hitmask_maps.h"
#include "model/budget.h"
#include "support/output.h"
#include "support/words.h"

static bool check_document(json_t *document, struct error *error)
{
    static const char *known[] = {"format", "version", "description", "defaults", "cases"};
    const json_t *defaults = json_object_get(document, "defaults");
    if (!json_check_format(document, "hitmask-suite", 1, error))
        return false;
    for (void *at = json_object_iter(document); at; at = json_object_iter_next(document, at))
        if (!texts_has(&(struct texts){known, COUNT_OF(known)}, json_object_iter_key(at)))
            return fail(error, "a suite has no \"%s\"; settings go in \"defaults\" or \"cases\"",
                        json_object_iter_key(at));
    if (defaults && !json_is_object(defaults))
        return fail(error, "\"defaults\" must be an object of settings");
    if (!json_array_size(json_object_get(document, "cases")))
        return fail(error, "\"cases\" must be a list of at least one case");
    return true;
}

static void put_folder_before(const struct texts *names, const char *folder)
{
    FOR_EACH (name, names)
        if (**name && **name != '/' && strcmp(*name, "-") != 0 && !hm_map_is_built_in(*name))
            *name = internf("%s%s", folder, *name);
}

static bool read_entry(json_t *entry, json_t *defaults, const char *folder, struct grid *grid,
                       struct error *error)
{
    if (!json_is_object(entry))
        return fail(error, "must be an object of settings");
    json_object_update_missing(entry, defaults);
    if (!grid_from_json(entry, grid, error))
        return false;
    FOR_EACH_SETTING (setting)
        if (setting->field.type == FIELD_PATH)
            put_folder_before(grid_values(grid, setting->field.name), folder);
    return true;
}

bool suite_from_json(json_t *document, const char *folder, struct suite *suite, struct error *error)
{
    if (!check_document(document, error))
        return false;
    json_t *defaults = json_object_get(document, "defaults");
    json_t *entries = json_object_get(document, "cases");
    *suite = (struct suite){0};
    SCOPED(cases_free) struct cases checked = {0};
    struct grid all = {0};
    for (size_t k = 0; k < json_array_size(entries); k++) {
        struct grid grid = {0};
        if (!read_entry(json_array_get(entries, k), defaults, folder, &grid, error) ||
            !cases_add_grid(&checked, NULL, &grid, error))
            return fail_in(error, "case %zu", k + 1);
        APPEND(suite, grid);
        all = grid_over(&grid, all);
    }
    return check_budgets_apply(&all, checked.items, checked.count, error);
}

static json_t *read_suite(const char *name, struct error *error)
{
    const char *all = NULL;
    for (const struct embedded_file *suite = built_in_suites; suite->name; suite++) {
        if (!strcmp(suite->name, name))
            return json_read_bytes(suite->text, strlen(suite->text), name, error);
        all = join_words(all, ", ", suite->name);
    }
    output_spare(name);
    if (!strcmp(name, "-") || !access(name, F_OK))
        return json_read_file(name, error);
    return fail_with(NULL, error, "%s: no such file, and the built-in suites are %s", name, all);
}

bool suite_load(const char *name, struct suite *suite, struct error *error)
{
    const char *slash = strrchr(name, '/');
    const char *folder = internf("%.*s", slash ? (int)(slash - name) + 1 : 0, name);
    json_auto_t *document = read_suite(name, error);
    return document &&
           (suite_from_json(document, folder, suite, error) || fail_in(error, "%s", name));
}
