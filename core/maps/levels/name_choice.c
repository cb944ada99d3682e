#include "maps/levels/name_choice.h"

#include "maps/levels/where.h"

enum { MAX_NAMES = 64 };

#define CHOOSE "the map has %zu %ss; choose %s with %s: %s"

struct name_choice layer_choice(const hm_map_options *options, const char *noun)
{
    return (struct name_choice){.option = "layer",
                                .noun = noun,
                                .wanted = options->layer,
                                .several = true,
                                .takes_objects = options->shapes,
                                .takes_all = options->shapes && where_needs_a_mark(options->where)};
}

void name_choice_enter_group(struct name_choice *choice, const char *name)
{
    size_t length = strlen(choice->path);
    choice->path_lengths[choice->group_depth++] = length;
    snprintf(choice->path + length, sizeof choice->path - length, "/%s", name);
}

void name_choice_leave_group(struct name_choice *choice)
{
    choice->path[choice->path_lengths[--choice->group_depth]] = '\0';
}

/* A list that is full ends in an ellipsis. */
static void list_name(char *list, size_t size, const char *name, const char *note)
{
    size_t length = strlen(list);
    if (length > 0 && list[length - 1] == '.')
        return;
    if (length + strlen(name) + strlen(note) + sizeof ", \"\", ..." > size)
        snprintf(list + length, size - length, "%s...", length ? ", " : "");
    else
        snprintf(list + length, size - length, "%s\"%s\"%s", length ? ", " : "", name, note);
}

static size_t count_commas(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == ',';
    return count;
}

/* A bit for each of the wanted names that is `name`. One that has commas covers several. */
static uint64_t places_of(const struct name_choice *choice, const char *name)
{
    if (!choice->several)
        return strcmp(choice->wanted, name) == 0;
    size_t length = strlen(name);
    uint64_t places = 0;
    const char *piece = choice->wanted;
    for (size_t place = 0; piece && place < MAX_NAMES; place++) {
        if (strncmp(piece, name, length) == 0 && (piece[length] == ',' || !piece[length]))
            for (size_t k = place; k <= place + count_commas(name) && k < MAX_NAMES; k++)
                places |= (uint64_t)1 << k;
        piece = strchr(piece, ',');
        piece = piece ? piece + 1 : NULL;
    }
    return places;
}

static bool offer_at_path(struct name_choice *choice, const char *name, enum offer offer)
{
    const char *path = choice->path;
    uint64_t places = 0;
    if (choice->wanted)
        places = places_of(choice, name) | places_of(choice, path) | places_of(choice, path + 1);
    list_name(choice->all, sizeof choice->all, path + 1, offer == OFFER_CELLS ? "" : " (objects)");
    if (offer != OFFER_CELLS && !choice->takes_objects) {
        if (offer == OFFER_OBJECTS)
            list_name(choice->objects_left_out, sizeof choice->objects_left_out, path + 1, "");
        if (places)
            snprintf(choice->wanted_objects, sizeof choice->wanted_objects, "%.*s",
                     SPAN_SHOWN(span_of(name)));
        return false;
    }
    choice->count += offer != OFFER_MARKERS;
    if (!choice->wanted)
        return offer != OFFER_MARKERS && (choice->takes_all || choice->count == 1);
    if (!places)
        return false;
    bool has_comma = choice->several && strchr(places_of(choice, name) ? name : path, ',');
    choice->in_longer_names |= has_comma ? places : 0;
    choice->last_places = has_comma ? 0 : places;
    list_name(choice->matches, sizeof choice->matches, path, "");
    choice->found_twice = !choice->several && choice->found;
    choice->found |= places;
    return !choice->found_twice;
}

bool name_choice_offer(struct name_choice *choice, const char *name, enum offer offer)
{
    name_choice_enter_group(choice, name);
    bool taken = offer_at_path(choice, name, offer);
    name_choice_leave_group(choice);
    return taken;
}

bool name_choice_confirm(struct name_choice *choice, const char *name, uint64_t places)
{
    bool meant = !places || places & ~choice->in_longer_names;
    if (meant)
        list_name(choice->chosen, sizeof choice->chosen, name, "");
    return meant;
}

static void check_wanted(const struct name_choice *choice, const char *noun, const char *option,
                         struct reader *reader)
{
    struct span rest = span_of(choice->wanted);
    size_t count = choice->several ? count_commas(choice->wanted) + 1 : 1;
    if (count > MAX_NAMES)
        reader_fail(reader, "%s is over the limit of %d names", option, MAX_NAMES);
    for (size_t place = 0; place < count; place++) {
        struct span name = choice->several ? span_cut(&rest, ',') : rest;
        if (!(choice->found >> place & 1) && choice->wanted_objects[0])
            reader_fail(reader, "\"%s\" is an object layer, which needs {shapes}",
                        choice->wanted_objects);
        if (!(choice->found >> place & 1))
            reader_fail(reader, "no %s is named \"%.*s\"; %s takes one of: %s", noun,
                        SPAN_SHOWN(name), option, choice->all);
        if (choice->found_twice)
            reader_fail(reader, "several %ss are named \"%.*s\"; rename one, or give %s a path: %s",
                        noun, SPAN_SHOWN(name), option, choice->matches);
    }
}

void name_choice_check(const struct name_choice *choice, struct reader *reader)
{
    const char *option = SPELLED(reader, choice->option, NULL);
    const char *noun = choice->takes_objects ? "layer" : choice->noun;
    bool has_none = choice->count == 0 && !choice->wanted_objects[0];
    if (has_none && choice->objects_left_out[0])
        reader_fail(reader, "the map has no %s; {shapes} draws its object layers: %s", noun,
                    choice->objects_left_out);
    if (has_none && !choice->found)
        reader_fail(reader, "the map has no %s", choice->noun);
    if (choice->wanted)
        check_wanted(choice, noun, option, reader);
    else if (choice->count > 1 && !choice->takes_all)
        reader_fail(
            reader,
            choice->objects_left_out[0] ? CHOOSE "; an object layer needs {shapes}" : CHOOSE,
            choice->count, noun, choice->several ? "one or more" : "one", option, choice->all);
}
