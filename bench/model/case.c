#include "model/case.h"
#include "model/workload.h"

#include <string.h>

static bool list_applies(const struct setting_use *list, const struct setting *setting,
                         const struct bench_case *work)
{
    while (list->setting && list->setting != setting)
        list++;
    return list->setting && (!list->applies || list->applies(work));
}

bool case_uses(const struct bench_case *work, const struct setting *setting)
{
    return setting == &kind_setting || list_applies(case_workload(work)->settings, setting, work) ||
           list_applies(common_settings, setting, work);
}

bool case_has_default(const struct bench_case *work, const struct setting *setting)
{
    const struct field *field = &setting->field;
    /* Equal bytes are the quick and common answer. Unequal ones may differ only in padding. */
    return !memcmp((const char *)work + field->offset, (const char *)default_case() + field->offset,
                   setting->size) ||
           field_text(field, work) == field_text(field, default_case());
}

const char *case_text(const struct bench_case *work, const struct setting *setting)
{
    const struct field *field = &setting->field;
    const char *text = case_uses(work, setting) ? field_text(field, work) : NULL;
    if (text && field_has_unit(field) && work->units == UNITS_WORLD && !strchr(text, 'm'))
        return internf("%spx", text);
    return text;
}

/* It remembers its last answer, since naming one case asks some dozens of times. */
const struct kind *case_kind(const struct bench_case *work)
{
    static _Thread_local struct {
        const char *name;
        int shape;
        const struct kind *kind;
    } last;
    if (work->kind_name != last.name || work->shape != last.shape) {
        last.name = work->kind_name;
        last.shape = work->shape;
        last.kind = last.name ? kind_find(last.name, last.shape ? "circle" : "point") : NULL;
    }
    return last.kind;
}

void case_set_kind(struct bench_case *work, const struct kind *kind)
{
    work->kind_name = intern(kind->name);
    work->shape = kind != kind_with_radius(kind, false);
}

static bool unknown_kind(const char *name, struct error *error)
{
    const char *all = kinds[0]->name;
    for (size_t k = 1; k < kind_count; k++)
        if (strcmp(kinds[k]->name, kinds[k - 1]->name) != 0)
            all = textf("%s, %s", all, kinds[k]->name);
    if (!name)
        return fail(error, "no kind is given; the kinds are %s", all);
    return fail(error, "'%s' is not a kind; the kinds are %s", name, all);
}

static bool lacks_plain_loop(const struct kind *kind, struct error *error)
{
    if (!kind->plain)
        return fail(error, "the backend plain has the sampled methods only, and %s has none",
                    kind->name);
    return fail(error, "the backend plain has the sampled methods only; give --method %s",
                method_name((int)kind->other.id));
}

bool case_settle(struct bench_case *work, struct error *error)
{
    const struct kind *kind = case_kind(work);
    if (!kind)
        return unknown_kind(work->kind_name, error);
    hm_method method = (hm_method)work->method;
    if (!kind_method(kind, method))
        return fail(error, "%s has no method %s, only %s", kind->name, method_name((int)method),
                    kind_methods_text(kind, "and"));
    if (kind_takes(kind, method, TAKES_POINTS) && !work->points)
        return fail(error, "the method points needs --points, such as '[[0,5.5],[0,-5.5]]'");
    if (work->units == UNITS_WORLD && kind->pixels_only)
        return fail(error, "%s works in pixels only, not with --units world", kind->name);
    if (work->plugin && work->backend < FIRST_LIBRARY_BACKEND)
        work->backend = default_case()->backend;
    if (work->backend == BACKEND_PLAIN && !kind_has_plain(kind, method) && !kind->plain_is_classic)
        return lacks_plain_loop(kind, error);
    if (kind->workload->settle && !kind->workload->settle(work, error))
        return false;
    if (work->sprite && !case_needs(work, NEEDS_SPRITE))
        work->key = NULL; /* it was the sprite's, and must not pass to the map */
    FOR_EACH_SETTING (setting) {
        const struct field *field = &setting->field;
        if (!case_has_default(work, setting) && !case_uses(work, setting))
            memcpy((char *)work + field->offset, (const char *)default_case() + field->offset,
                   setting->size);
    }
    return true;
}

const char *case_key(const struct bench_case *work, unsigned parts)
{
    char *name = NULL;
    size_t size;
    FILE *key = or_exit(open_memstream(&name, &size));
    const char *separator = "";
    FOR_EACH_SETTING (setting) {
        if (!(setting->part & parts) || (!setting->always_named && case_has_default(work, setting)))
            continue;
        const char *text = case_uses(work, setting) ? field_text(&setting->field, work) : NULL;
        if (!text)
            continue;
        if (setting->unlabelled)
            fprintf(key, "%s%s", separator, text);
        else
            fprintf(key, "%s%s:%s", separator, setting->field.name, text);
        separator = "/";
    }
    fclose(key);
    return intern_latest(scratch_adopt(or_exit(name)));
}

const char *case_name(const struct bench_case *work)
{
    return case_key(work, PARTS_OF_WORK);
}

json_t *case_json(const struct bench_case *work)
{
    json_t *object = or_exit(json_object());
    FOR_EACH_SETTING (setting) {
        const struct field *field = &setting->field;
        const char *text = case_text(work, setting);
        if (text)
            json_object_set_new(object, field->name,
                                text == field_text(field, work) ? field_json(field, work)
                                                                : json_text(text));
    }
    return object;
}

bool case_from_json(json_t *object, struct bench_case *work, struct error *error)
{
    *work = *default_case();
    if (!json_is_object(object))
        return fail(error, "the settings are not an object");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        const char *text = field_text_of_json(json_object_iter_value(at));
        const struct setting *setting = setting_find(name);
        if (!setting)
            return fail(error, "this hitmask has no setting \"%s\"", name);
        if (!text)
            return fail(error, "\"%s\" must be a text, a number, true or false", name);
        if (!field_parse(&setting->field, text, work, error))
            return fail_in(error, "\"%s\"", name);
    }
    return case_settle(work, error);
}

hm_backend case_backend(const struct bench_case *work)
{
    return work->backend < FIRST_LIBRARY_BACKEND
               ? HM_BACKEND_AUTO
               : (hm_backend)(work->backend - FIRST_LIBRARY_BACKEND);
}

bool case_is_library(const struct bench_case *work)
{
    return !case_is_users(work) && work->backend >= FIRST_LIBRARY_BACKEND;
}

bool case_is_indexed(const struct bench_case *work)
{
    return case_is_library(work) && case_needs(work, NEEDS_INDEX) && work->index;
}

bool case_is_users(const struct bench_case *work)
{
    return work->plugin || work->recorded;
}

struct bench_case case_on_backend(struct bench_case work, int backend)
{
    work.backend = backend;
    work.plugin = NULL;
    work.recorded = work.index = false;
    work.threads = 1;
    return work;
}

bool case_is_sampled(const struct bench_case *work)
{
    return case_uses(work, &samples_setting) || case_uses(work, &step_setting) || work->points;
}

bool case_offers_radius(const struct bench_case *work)
{
    const struct kind *kind = case_kind(work);
    for (size_t c = 0; work->input && c < kind->input_count; c++)
        if (!strcmp(kind->inputs[c].name, "r"))
            return work->radius[0].value == work->radius[1].value;
    return false;
}

bool case_uses_metres(const struct bench_case *work)
{
    bool metres = work->units == UNITS_WORLD;
    FOR_EACH_SETTING (setting)
        metres = metres || field_is_in_metres(&setting->field, work);
    return metres;
}
