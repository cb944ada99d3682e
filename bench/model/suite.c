#include "model/suite.h"

#include <string.h>
#include <unistd.h>

#include "hitmask_maps.h"
#include "model/budget.h"
#include "support/output.h"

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

static void put_folder_before(json_t *names, const char *folder)
{
    for (size_t k = 0; k < grid_count(names); k++) {
        json_t *item = grid_item(names, k);
        const char *name = json_string_value(item);
        if (name && *name && *name != '/' && strcmp(name, "-") != 0 && !hm_map_is_built_in(name))
            json_string_set_nocheck(item, internf("%s%s", folder, name));
    }
}

static bool add_grid(json_t *grids, json_t *defaults, json_t *entry, const char *folder,
                     struct cases *checked, struct error *error)
{
    if (!json_is_object(entry))
        return fail(error, "must be an object of settings");
    json_t *merged = or_exit(defaults ? json_copy(defaults) : json_object());
    json_object_update(merged, entry);
    json_t *grid = or_exit(json_deep_copy(merged));
    json_decref(merged);
    json_array_append_new(grids, grid);
    FOR_EACH_SETTING (setting)
        if (setting->field.type == FIELD_PATH)
            put_folder_before(json_object_get(grid, setting->field.name), folder);
    return cases_add_grid(checked, NULL, grid, error);
}

static bool check_budgets(const json_t *grids, const struct cases *cases, struct error *error)
{
    json_t *all = or_exit(json_object());
    for (size_t k = 0; k < json_array_size(grids); k++)
        json_object_update(all, json_array_get(grids, k));
    bool apply = check_budgets_apply(all, cases->items, cases->count, error);
    json_decref(all);
    return apply;
}

json_t *suite_grids(json_t *document, const char *folder, struct error *error)
{
    if (!check_document(document, error))
        return NULL;
    json_t *defaults = json_object_get(document, "defaults");
    json_t *entries = json_object_get(document, "cases"), *grids = or_exit(json_array());
    struct cases checked = {0};
    bool valid = true;
    for (size_t k = 0; valid && k < json_array_size(entries); k++)
        valid = add_grid(grids, defaults, json_array_get(entries, k), folder, &checked, error) ||
                fail_in(error, "case %zu", k + 1);
    valid = valid && check_budgets(grids, &checked, error);
    cases_free(&checked);
    if (!valid)
        json_decref(grids);
    return valid ? grids : NULL;
}

static json_t *read_suite(const char *name, struct error *error)
{
    const char *all = NULL;
    for (const struct embedded_file *suite = built_in_suites; suite->name; suite++) {
        if (!strcmp(suite->name, name))
            return json_read_bytes(suite->text, strlen(suite->text), name, error);
        all = all ? internf("%s, %s", all, suite->name) : suite->name;
    }
    output_spare(name);
    if (!strcmp(name, "-") || !access(name, F_OK))
        return json_read_file(name, error);
    error_set(error, "%s: no such file, and the built-in suites are %s", name, all);
    return NULL;
}

json_t *suite_load(const char *name, struct error *error)
{
    json_t *document = read_suite(name, error);
    if (!document)
        return NULL;
    const char *slash = strrchr(name, '/');
    const char *folder = internf("%.*s", slash ? (int)(slash - name) + 1 : 0, name);
    json_t *grids = suite_grids(document, folder, error);
    if (!grids)
        error_prefix(error, "%s", name);
    json_decref(document);
    return grids;
}
