#include "maps/levels/where.h"

#include "maps/text/number.h"

struct condition {
    struct span name, value;
    bool has_value, is_negated;
};

static struct condition condition_of(const char *where)
{
    struct condition condition = {.value = span_of(where), .has_value = strchr(where, '=')};
    struct span name = span_cut(&condition.value, '=');
    condition.is_negated =
        condition.has_value && name.length > 0 && name.start[name.length - 1] == '!';
    condition.name = span_trim((struct span){name.start, name.length - condition.is_negated});
    condition.value = span_trim(condition.value);
    return condition;
}

bool where_needs_a_mark(const char *where)
{
    return where && !condition_of(where).is_negated;
}

static bool spells(struct span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.start, text, span.length) == 0;
}

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

/* Tiled 1.9 alone wrote "class" for "type". */
static const char *class_of(const json_t *holder)
{
    const char *type = tree_text(holder, "type", "");
    return *type ? type : tree_text(holder, "class", "");
}

struct property {
    const json_t *value; /* NULL if it is absent */
    json_t *members;     /* if its type is a class: those that it sets */
    const char *type;    /* its class or enum in the project; or "" */
};

/* Properties are a list of entries, but before Tiled 1.2, and within a class in JSON, they are the
 * members of an object. */
static struct property property_named(json_t *properties, struct span name)
{
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (spells(name, json_object_iter_key(at)))
            return (struct property){json_object_iter_value(at), json_object_iter_value(at), ""};
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *entry = json_array_get(properties, i);
        json_t *value = json_object_get(entry, "value");
        if (spells(name, tree_text(entry, "name", "")))
            return (struct property){
                value, value ? value : json_object_get(entry, "properties"),
                tree_text(entry, "propertytype", tree_text(entry, "propertyType", ""))};
    }
    return (struct property){.type = ""};
}

/* "a.b" is the property of that name, or else the member b of a. */
static struct property property_at(json_t *properties, struct span path)
{
    struct property property = property_named(properties, path);
    if (property.value || !span_has(path, "."))
        return property;
    property = property_named(properties, span_cut(&path, '.'));
    return property.members ? property_at(property.members, path) : (struct property){.type = ""};
}

/* The default that the project's class `type` has at `path`. */
static struct property default_in(const json_t *types, const char *type, struct span path)
{
    json_t *members = json_object_get(json_object_get(types, type), "members");
    struct property property = property_at(members, path);
    if (!members || !span_has(path, "."))
        return property;
    const char *inner_type = property_named(members, span_cut(&path, '.')).type;
    struct property inner = default_in(types, inner_type, path);
    return (struct property){property.value ? property.value : inner.value, NULL,
                             *property.type ? property.type : inner.type};
}

/* Tiled saves an enum as its names with commas between, or as a number: the place of a name, or
 * for a set of flags, a bit for each. */
static bool has_name(const json_t *value, const json_t *type, struct span wanted)
{
    const json_t *names = json_object_get(type, "values");
    long long number;
    if (tree_is(type, "storageType", "int") && tree_is_whole(value, &number)) {
        size_t place = 0;
        while (place < json_array_size(names) &&
               !spells(wanted, text_of(json_array_get(names, place))))
            place++;
        return place < json_array_size(names) &&
               (tree_has(type, "valuesAsFlags") ? place < 32 && number >> place & 1
                                                : (size_t)number == place);
    }
    for (struct span flags = span_of(text_of(value)); flags.length > 0;) {
        struct span flag = span_cut(&flags, ',');
        if (flag.length == wanted.length && memcmp(flag.start, wanted.start, flag.length) == 0)
            return true;
    }
    return false;
}

static bool has_names(const json_t *value, const json_t *type, struct span wanted)
{
    bool found = wanted.length > 0;
    while (found && wanted.length > 0)
        found = has_name(value, type, span_cut(&wanted, ','));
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

/* `type` names the value's enum, if it has one. */
static enum match match_value(const struct condition *condition, const json_t *value,
                              const json_t *types, const char *type)
{
    if (!value)
        return MATCH_UNSAID;
    if (!condition->has_value || spells(condition->value, "true"))
        return is_true(value) ? MATCH_YES : MATCH_NO;
    /* JSON leaves out the types of a class's members. */
    bool may_be_enum = *type || span_has(condition->name, ".");
    bool has = has_value(value, condition->value) ||
               (may_be_enum && has_names(value, json_object_get(types, type), condition->value));
    return has ? MATCH_YES : MATCH_NO;
}

static bool is_class(const struct condition *condition, const char *class)
{
    struct span name = condition->name;
    if (!condition->has_value)
        return *class && spells(name, class);
    return *class && (spells(name, "class") || spells(name, "type")) &&
           spells(condition->value, class);
}

bool where_keeps_value(const char *where, const char *name, const char *group)
{
    struct condition condition = condition_of(where);
    if (condition.has_value && spells(condition.name, "name"))
        condition.name = span_of("class");
    return (is_class(&condition, name) || is_class(&condition, group)) != condition.is_negated;
}

struct verdict where_judge(const struct reader *reader, const char *where, const json_t *holder)
{
    if (!where)
        return (struct verdict){.property = MATCH_YES};
    const json_t *types = reader->types;
    const char *class = class_of(holder);
    json_t *properties = json_object_get(holder, "properties");
    struct condition condition = condition_of(where);
    struct span rest = condition.name, outer = span_cut(&rest, '.');
    struct property own = property_at(properties, condition.name);
    struct property of_class = default_in(types, class, condition.name);
    struct property of_member = default_in(types, property_named(properties, outer).type, rest);
    if (!own.value && condition.has_value && spells(condition.name, "name") &&
        *tree_text(holder, "name", ""))
        own.value = json_object_get(holder, "name");
    struct verdict verdict = {
        match_value(&condition, own.value, types, *own.type ? own.type : of_member.type),
        match_value(&condition, of_class.value, types, of_class.type),
        match_value(&condition, of_member.value, types, of_member.type), of_class.value != NULL,
        condition.is_negated};
    if (*class && !verdict.class)
        verdict.class = is_class(&condition, class) ? MATCH_YES : MATCH_OTHER;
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
