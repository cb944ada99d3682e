#include "views/formats.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "hitmask_maps.h"
#include "model/budget.h"
#include "results/store.h"
#include "support/words.h"
#include "views/table.h"

/* Whether pandas and spreadsheets take it for text. Quotes do not make them. */
static bool reads_as_text(const char *text)
{
    static const char *const values[] = {"na",   "n/a",   "nan", "null",    "none",
                                         "true", "false", "inf", "infinity"};
    for (size_t k = 0; k < COUNT_OF(values); k++)
        if (!strcasecmp(text, values[k]))
            return false;
    return isalpha((unsigned char)*text) || *text & 0x80 || *text == '/' || *text == '[' ||
           (*text == '.' && !isdigit((unsigned char)text[1]));
}

static void put_text(struct table *table, const char *heading, const char *text)
{
    table_text(table, heading, !text || reads_as_text(text) ? text : textf("'%s", text));
}

/* With "./" before it, a name such as 007, =1+1 or mar-1 is text, and still names its file. */
static void put_path(struct table *table, const char *heading, const char *path)
{
    const char *dot = strrchr(path, '.');
    bool is_word = (dot && isalpha((unsigned char)dot[1])) || *path == '/' ||
                   !strncmp(path, "./", 2) || hm_map_is_built_in(path);
    table_text(table, heading,
               !strcmp(path, "-")               ? input_name(path)
               : is_word && reads_as_text(path) ? path
                                                : textf("./%s", path));
}

static void put_number(struct table *table, const char *heading, double value)
{
    table_figure(table, heading, isfinite(value) ? textf("%.10g", value) : NULL);
}

static void put_flag(struct table *table, const char *heading, bool value)
{
    table_figure(table, heading, value ? "true" : "false");
}

/* An object's members become columns such as "base_backend". Lists are left out. */
static void put_json(struct table *table, const char *heading, json_t *value)
{
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        put_json(table, join_words(heading, "_", intern(json_object_iter_key(at))),
                 json_object_iter_value(at));
    if (json_is_string(value))
        put_text(table, heading, textf("%s", json_string_value(value)));
    else if (json_is_integer(value))
        table_figure(table, heading, textf("%" JSON_INTEGER_FORMAT, json_integer_value(value)));
    else if (json_is_real(value))
        put_number(table, heading, json_real_value(value));
    else if (json_is_boolean(value))
        put_flag(table, heading, json_is_true(value));
}

static void put_length(struct table *table, const char *heading, const struct result *row,
                       struct length length)
{
    put_number(table, heading, result_length(row, length_pixels(length, row->metres_per_pixel)));
}

static void put_setting(struct table *table, const struct result *row,
                        const struct setting *setting)
{
    const struct field *field = &setting->field;
    const struct length *length = (const void *)((const char *)&row->work + field->offset);
    char heading[64];
    snprintf(heading, sizeof heading, "%s", field->name);
    for (char *dash = heading; (dash = strchr(dash, '-'));)
        *dash = '_';
    const char *name = intern(heading), *text = case_text(&row->work, setting);
    if (!text) {
        table_text(table, name, NULL); /* which keeps the columns in order */
    } else if (field->type == FIELD_RANGE) {
        put_length(table, textf("%s_min", name), row, length[0]);
        put_length(table, textf("%s_max", name), row, length[1]);
    } else if (field->type == FIELD_LENGTH) {
        put_length(table, name, row, *length);
    } else if (field->type == FIELD_PATH) {
        put_path(table, name, text);
    } else if (field->type == FIELD_CHOICE || field->type == FIELD_UINT64) {
        table_figure(table, name, text);
    } else {
        json_auto_t *value = field_json(field, &row->work);
        put_json(table, name, value);
    }
}

static void put_metric(struct table *table, const struct result *row, const struct metric *metric)
{
    const char *name = metric->name ? metric->name : metric->heading;
    double value = metric_value(metric, row);
    /* A length that is neither better nor worse is a position, whose y is not the user's. */
    if (!name || (metric->unit == UNIT_PIXELS && metric->better == NEITHER_IS_BETTER))
        return;
    put_number(table, metric->unit == UNIT_SHARE ? textf("%s_percent", name) : name,
               metric_shown(metric, row, value));
    if (metric->of)
        put_number(table, textf("%s_percent", name),
                   metric_is_rate(metric, row) ? 100 * metric_rate(metric, row) : (double)NAN);
}

static void put_row(struct table *table, const struct results *results, const struct result *row)
{
    table_row(table);
    put_text(table, "case", row->name);
    FOR_EACH_SETTING (setting)
        if (setting != &units_setting)
            put_setting(table, row, setting);
    put_text(table, "backend", row->backend);
    put_flag(table, "index", case_is_indexed(&row->work));
    put_text(table, "unit", result_unit(row));
    put_number(table, "ns_per_query", row->ns);
    put_number(table, "spread_percent", 100 * row->spread);
    put_number(table, "cold_ns_per_query", row->cold_ns);
    put_number(table, "single_ns_per_query", row->single_ns);
    put_number(table, "cold_single_ns_per_query", row->cold_single_ns);
    put_number(table, "scored_queries", result_score(row)->queries);
    FOR_EACH_METRIC (metric, case_workload(&row->work))
        put_metric(table, row, metric);
    if (result_budgets(row).count)
        put_flag(table, "within_budget", result_is_within_budget(row));
    put_flag(table, "cut_short", row->cut_short);
    put_number(table, "bytes", row->bytes);
    put_number(table, "prepare_seconds", row->prepare_seconds);
    put_number(table, "index_seconds", row->index_seconds);
    put_text(table, "cpu", results->runs.items[row->run].cpu);
}

/* A line for each item of a list, which starts with the members of `owner` if there is one. */
static void put_list(struct table *table, json_t *owner, json_t *list)
{
    for (size_t k = 0; k < json_array_size(list); k++) {
        table_row(table);
        put_json(table, NULL, owner);
        put_json(table, NULL, json_array_get(list, k));
    }
}

void write_results_csv(FILE *file, const struct results *results)
{
    struct table table = {0};
    FOR_EACH (row, &results->rows)
        put_row(&table, results, row);
    json_auto_t *others = results_to_json(
        &(struct results){.processes = results->processes, .stress = results->stress});
    json_t *scenes = json_object_get(others, "stress");
    for (size_t k = 0; k < json_array_size(scenes); k++)
        put_list(&table, json_array_get(scenes, k),
                 json_object_get(json_array_get(scenes, k), "sizes"));
    put_list(&table, NULL, json_object_get(others, "processes"));
    view_table(&(struct view){.file = file, .style = VIEW_CSV}, &table);
}

void write_comparison_csv(FILE *file, const struct comparison *comparison)
{
    struct table table = {0};
    json_auto_t *document = comparison_to_json(comparison);
    put_list(&table, NULL, json_object_get(document, "cases"));
    view_table(&(struct view){.file = file, .style = VIEW_CSV}, &table);
}
