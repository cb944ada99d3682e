#include "maps/levels/where.h"

#include "maps/text/number.h"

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

struct property {
    const json_t *value; /* NULL if it is absent */
    bool is_enum;        /* it has one of the project's own types */
};

/* Before Tiled 1.2, JSON had properties as the members of an object, and not as a list. */
static struct property property_of(const json_t *holder, struct span name)
{
    json_t *properties = json_object_get(holder, "properties");
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (spells(name, json_object_iter_key(at)))
            return (struct property){json_object_iter_value(at), false};
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *entry = json_array_get(properties, i);
        if (spells(name, tree_text(entry, "name", "")))
            return (struct property){json_object_get(entry, "value"),
                                     tree_has(entry, "propertytype")};
    }
    return (struct property){NULL, false};
}

static bool has_flag(struct span flags, struct span wanted)
{
    while (flags.length > 0) {
        struct span flag = span_cut(&flags, ',');
        if (flag.length == wanted.length && memcmp(flag.start, wanted.start, flag.length) == 0)
            return true;
    }
    return false;
}

/* Tiled writes a set of flags as their names with commas between. */
static bool has_flags(struct property property, struct span wanted)
{
    bool found = property.is_enum && json_is_string(property.value) && wanted.length > 0;
    while (found && wanted.length > 0)
        found = has_flag(span_of(json_string_value(property.value)), span_cut(&wanted, ','));
    return found;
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

bool where_keeps_class(const char *where, const char *class)
{
    struct span value = span_of(where), name = span_cut(&value, '=');
    return *class && (strcmp(where, class) == 0 ||
                      ((spells(name, "class") || spells(name, "type")) && spells(value, class)));
}

struct verdict where_judge(const char *where, const json_t *holder)
{
    if (!where)
        return (struct verdict){MATCH_YES, MATCH_YES};
    struct verdict verdict = {MATCH_UNSAID, MATCH_UNSAID};
    struct span value = span_of(where);
    struct property property = property_of(holder, span_cut(&value, '='));
    if (property.value) {
        bool kept = strchr(where, '=')
                        ? has_value(property.value, value) || has_flags(property, value)
                        : is_true(property.value);
        verdict.property = kept ? MATCH_YES : MATCH_NO;
    }
    if (*class_of(holder))
        verdict.class = where_keeps_class(where, class_of(holder)) ? MATCH_YES : MATCH_NO;
    return verdict;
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
