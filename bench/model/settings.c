/* The settings that the workloads share, and the one list of them all. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "input/maps/map.h"
#include "model/batch.h"
#include "model/workload.h"
#include "support/threads.h"

static bool needs_map(const struct bench_case *work)
{
    return case_needs(work, NEEDS_MAP) || case_uses_metres(work);
}

/* A case that is not drawn so does not name the flag. */
static bool draws_shapes(const struct bench_case *work)
{
    return needs_map(work) && work->shapes;
}

static bool is_recorded(const struct bench_case *work)
{
    return work->recorded && work->input && !work->plugin && !kind_gives_list(case_kind(work));
}

static bool can_index(const struct bench_case *work)
{
    return case_needs(work, NEEDS_INDEX) && work->backend >= FIRST_LIBRARY_BACKEND &&
           !work->recorded;
}

static const char *backend_choice(int place)
{
    static const char *const own[] = {[BACKEND_CLASSIC] = "classic", [BACKEND_PLAIN] = "plain"};
    return place < FIRST_LIBRARY_BACKEND
               ? own[place]
               : hm_backend_name((hm_backend)(place - FIRST_LIBRARY_BACKEND));
}

/* clang-format off */
const struct setting kind_setting = {
    SETTING("kind", FIELD_TEXT, kind_name, "KIND", "the kind of query", 0, PART_KIND),
    .always_named = true, .unlabelled = true};
const struct setting method_setting = {
    SETTING("method", FIELD_CHOICE, method, NULL, "how to answer", METHOD_SETTINGS, PART_METHOD),
    .field.choice = method_name, .lists = true, .always_named = true, .unlabelled = true};
const struct setting shape_setting = {
    SETTING("shape", FIELD_CHOICE, shape, NULL, "what a distance is measured from", KIND_SETTINGS, PART_KIND),
    .field.choices = CHOICES("point", "circle"), .lists = true, .always_named = true};
const struct setting samples_setting = {
    SETTING("samples", FIELD_INTEGER, samples, "N", "directions of a ring or march", SAMPLING_SETTINGS, PART_METHOD),
    LIMITS(1, HM_MAX_SAMPLES), .usual = "20", .lists = true, .always_named = true};
/* A step's least value is checked with its case, since the input's header may yet make it metres. */
const struct setting step_setting = {
    SETTING("step", FIELD_LENGTH, step, "PX", "distance between the samples of a march, an outline or substeps", SAMPLING_SETTINGS, PART_METHOD),
    LIMITS(0, HM_MAX_COORDINATE), .usual = "1", .lists = true, .always_named = true};
const struct setting reach_setting = {
    SETTING("reach", FIELD_LENGTH, reach, "PX", "how far to look; it caps every distance, but in query an exact one only if it is given", SAMPLING_SETTINGS, PART_QUESTION),
    LIMITS(0, HM_MAX_REACH), .usual = "50", .lists = true, .in_title = true};
const struct setting outside_setting = {
    SETTING("outside", FIELD_CHOICE, outside, NULL, "what lies beyond the map's edge", SPACE_SETTINGS, PART_QUESTION),
    .field.choices = CHOICES("free", "solid")};
const struct setting queries_setting = {
    SETTING("queries", FIELD_INTEGER, queries, "N", "generated queries in a batch", BATCH_SETTINGS, PART_ROWS),
    LIMITS(1, BATCH_MAX_ROWS), .usual = "16384", .lists = true};
const struct setting batches_setting = {
    SETTING("batches", FIELD_INTEGER, batches, "N", "fresh batches to cycle through while timing; 0 suits them to the map", BATCH_SETTINGS, PART_ROWS),
    LIMITS(0, 1 << 16)};
const struct setting input_setting = {
    SETTING("input", FIELD_PATH, input, "FILE", "your own queries or agents, as CSV; or a Moving AI scenario", INPUT_SETTINGS, PART_ROWS),
    .repeats = true};
const struct setting radius_setting = {
    SETTING("radius", FIELD_RANGE, radius, "MIN:MAX", "radii of generated circles; one number stands for a missing column r", SIZES_SETTINGS, PART_ROWS),
    LIMITS(0, HM_MAX_REACH), .usual = "2:16", .in_title = true};
const struct setting seed_setting = {
    SETTING("seed", FIELD_UINT64, seed, "N", "seeds generated queries and agents' draws", SEED_SETTINGS, PART_ROWS),
    .usual = "1"};
const struct setting units_setting = {
    SETTING("units", FIELD_CHOICE, units, NULL, "world means metres in a ROS map's frame", SPACE_SETTINGS, PART_ROWS),
    .field.choices = CHOICES("pixels", "world")};
const struct setting phase_setting = {
    SETTING("phase", FIELD_CHOICE, phase, NULL,
            "the work: answers, building the index or flow, repairing the index after a crater, all set-up, edits, the distance field, the faces that rays hit, a function call for each row, or copies",
            PHASE_SETTINGS, PART_QUESTION),
    .field.choices = CHOICES("run", "build", "repair", "prepare", "edit", "field", "faces", "singles", "copy")};
const struct setting index_setting = {
    SETTING("index", FIELD_SWITCH, index, NULL, "whether the library builds its index", LIBRARY_SETTINGS, PART_INDEX),
    .usual = "on", .lists = true, .always_named = true};
const struct setting map_setting = {
    SETTING("map", FIELD_PATH, map, "MAP", "a file, or caves, rooms, maze, posts or thin-walls, with a side as in caves:4096", MAP_SETTINGS, PART_MAP),
    .usual = MAP_DEFAULT, .lists = true, .always_named = true, .repeats = true};

const struct setting_use common_settings[] = {
    {&units_setting, NULL},
    {&phase_setting, NULL},
    {OWN(SETTING("backend", FIELD_CHOICE, backend, NULL, "what answers; classic is a first attempt's loops, and plain a careful programmer's", LIBRARY_SETTINGS, PART_ENGINE),
         .field.choice = backend_choice, .usual = "auto", .lists = true, .always_named = true), NULL},
    {OWN(SETTING("plugin", FIELD_PATH, plugin, "FILE.so", "your own implementation", PLUGIN_SETTINGS, PART_ENGINE),
         .lists = true, .repeats = true), NULL},
    {OWN(SETTING("recorded", FIELD_FLAG, recorded, NULL, "the answers are those that stand in the input", 0, PART_ENGINE)), is_recorded},
    {&index_setting, can_index},
    {OWN(SETTING("threads", FIELD_INTEGER, threads, "N", "threads that share a batch", LIBRARY_SETTINGS, PART_ENGINE),
         LIMITS(1, MOST_THREADS), .usual = "1", .lists = true), NULL},
    {&map_setting, needs_map},
    {OWN(SETTING("solid", FIELD_CHOICE, solid, NULL, "which of a picture's pixels are solid", MAP_SETTINGS, PART_MAP),
         .field.choices = CHOICES("auto", "opaque", "dark", "light")), needs_map},
    {OWN(SETTING("threshold", FIELD_INTEGER, threshold, "T", "the alpha or luma at which --solid divides", MAP_SETTINGS, PART_MAP),
         LIMITS(0, 255), .usual = "128"), needs_map},
    {OWN(SETTING("free", FIELD_TEXT, free_values, "V[,V...]", "a grid's free values, and ranges of them as A:B", MAP_SETTINGS, PART_MAP),
         .repeats = true, .joined_by = ","), needs_map},
    {OWN(SETTING("walls", FIELD_TEXT, walls, "CHARS", "the solid characters of a level typed as one character a cell", MAP_SETTINGS, PART_MAP),
         .repeats = true, .joined_by = ""), needs_map},
    {OWN(SETTING("key", FIELD_TEXT, key, "RRGGBB", "the one free colour of the sprite, or with none, of the map", MAP_SETTINGS, PART_MAP),
         .repeats = true), needs_map},
    {OWN(SETTING("level", FIELD_TEXT, level, "NAME", "an LDtk project's level", MAP_SETTINGS, PART_MAP),
         .repeats = true), needs_map},
    {OWN(SETTING("layer", FIELD_TEXT, layer, "NAME", "a Tiled or LDtk map's solid layer; give it once for each", MAP_SETTINGS, PART_MAP),
         .repeats = true, .joined_by = ","), needs_map},
    {OWN(SETTING("shapes", FIELD_FLAG, shapes, NULL, "draw a Tiled or LDtk map in its own pixels, with its objects and collision shapes", MAP_SETTINGS, PART_MAP)), draws_shapes},
    {OWN(SETTING("where", FIELD_TEXT, where, "NAME[=VALUE]", "keep the tiles and objects that have this property or class; NAME!=VALUE keeps the others", MAP_SETTINGS, PART_MAP),
         .repeats = true), needs_map},
    {OWN(SETTING("unknown", FIELD_CHOICE, unknown, NULL, "what a ROS map's unknown cells are", MAP_SETTINGS, PART_MAP),
         .field.choices = CHOICES("solid", "free")), needs_map},
    {OWN(SETTING("scale", FIELD_INTEGER, scale, "N", "enlarge each pixel to N x N", MAP_SETTINGS, PART_MAP),
         LIMITS(1, HM_MAX_SIDE), .usual = "1"), needs_map},
    {0},
};
/* clang-format on */

static struct ITEMS_OF(const struct setting *) all;

/* Adds each setting that is new behind the one before it in the list, or else at `place`. */
static void merge(const struct setting_use *list, size_t place)
{
    for (; list->setting; list++, place++) {
        size_t at = 0;
        while (at < all.count && all.items[at] != list->setting)
            at++;
        if (at < all.count) {
            place = at;
            continue;
        }
        APPEND_OWNED(&all, NULL);
        memmove(all.items + place + 1, all.items + place, (at - place) * sizeof(void *));
        all.items[place] = list->setting;
    }
}

const struct setting *const *all_settings(void)
{
    if (all.items)
        return all.items;
    APPEND_OWNED(&all, &kind_setting);
    for (size_t k = 0; k < kind_count; k++)
        if (!k || kinds[k]->workload != kinds[k - 1]->workload)
            merge(kinds[k]->workload->settings, 1);
    merge(common_settings, all.count);
    assert(all.count <= MOST_SETTINGS);
    APPEND_OWNED(&all, NULL);
    return all.items;
}

const struct setting *setting_find(const char *name)
{
    FOR_EACH_SETTING (setting)
        if (!strcmp(setting->field.name, name))
            return setting;
    return NULL;
}

const struct bench_case *default_case(void)
{
    static struct bench_case work;
    if (work.map)
        return &work;
    FOR_EACH_SETTING (setting) {
        if (setting->usual)
            field_parse(&setting->field, setting->usual, &work, &(struct error){""});
        else if (setting->field.type == FIELD_REAL || setting->field.type == FIELD_LENGTH)
            memcpy((char *)&work + setting->field.offset, &(double){NAN}, sizeof(double));
    }
    return &work;
}
