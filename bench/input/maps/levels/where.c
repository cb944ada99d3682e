#include "input/maps/levels/where.h"

#include "input/text/number.h"

static bool spells(struct span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.start, text, span.length) == 0;
}

/* Tiled 1.9 alone wrote "class" for "type". */
static const char *class_of(const json_t *holder)
{
    const char *type = tree_text(holder, "type", "");
    return *type ? type : tree_text(holder, "class", "");
}

/* Before Tiled 1.2, JSON had properties as the members of an object, and not as a list. */
static const json_t *property_of(const json_t *holder, struct span name)
{
    json_t *properties = json_object_get(holder, "properties");
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (spells(name, json_object_iter_key(at)))
            return json_object_iter_value(at);
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (spells(name, tree_text(json_array_get(properties, i), "name", "")))
            return json_object_get(json_array_get(properties, i), "value");
    return NULL;
}

static bool has_value(const json_t *property, struct span value)
{
    double number, wanted;
    if (tree_is_number(property, &number) && number_parse(value, '.', &wanted))
        return number == wanted;
    if (json_is_boolean(property))
        return spells(value, json_is_true(property) ? "true" : "false");
    return json_is_string(property) && spells(value, json_string_value(property));
}

/* Before Tiled had types, people typed True or 1. */
static bool is_true(const json_t *property)
{
    return json_is_true(property) || has_value(property, span_of("1")) ||
           (json_is_string(property) && span_is(span_of(json_string_value(property)), "true"));
}

enum verdict where_judge_class(const char *where, const char *class)
{
    if (!where || strcmp(where, class) == 0)
        return VERDICT_KEEP;
    struct span value = span_of(where), name = span_cut(&value, '=');
    if (!*class || !strchr(where, '=') || (!spells(name, "class") && !spells(name, "type")))
        return VERDICT_UNSAID;
    return spells(value, class) ? VERDICT_KEEP : VERDICT_DROP;
}

enum verdict where_judge(const char *where, const json_t *holder)
{
    if (!where)
        return VERDICT_KEEP;
    struct span value = span_of(where);
    const json_t *property = property_of(holder, span_cut(&value, '='));
    if (!property)
        return where_judge_class(where, class_of(holder));
    bool kept = strchr(where, '=') ? has_value(property, value) : is_true(property);
    return kept ? VERDICT_KEEP : VERDICT_DROP;
}

static bool speaks_of_walls(const char *name)
{
    static const char *const stems[] = {"collid", "collis", "solid", "wall", "block", "obstacle"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strcasestr(name, stems[i]))
            return true;
    return false;
}

const char *where_suggestion(const json_t *holder)
{
    json_t *properties = json_object_get(holder, "properties");
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (speaks_of_walls(json_object_iter_key(at)) && is_true(json_object_iter_value(at)))
            return json_object_iter_key(at);
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *name = tree_text(property, "name", "");
        if (speaks_of_walls(name) && is_true(json_object_get(property, "value")))
            return name;
    }
    return speaks_of_walls(class_of(holder)) ? class_of(holder) : NULL;
}
