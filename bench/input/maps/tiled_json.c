#include <jansson.h>
#include <math.h>

#include "input/maps/tiled.h"

/* Watches the text on its way to Jansson, whose own limit on nesting is far above ours. */
struct nesting_watch {
    struct reader *reader;
    size_t line;
    int depth;
    bool in_string, escaped, too_deep;
};

static size_t read_and_watch(void *buffer, size_t size, void *context)
{
    struct nesting_watch *watch = context;
    const char *text = buffer;
    size = watch->too_deep ? 0 : input_read(watch->reader->input, buffer, size);
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        watch->line += c == '\n';
        if (watch->in_string) {
            watch->in_string = watch->escaped || c != '"';
            watch->escaped = !watch->escaped && c == '\\';
            continue;
        }
        watch->in_string = c == '"';
        watch->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        watch->too_deep = !reader_check_nesting(watch->reader, watch->depth);
        if (watch->too_deep)
            return 0;
    }
    return size;
}

static json_t *load(struct reader *reader)
{
    struct nesting_watch watch = {.reader = reader, .line = 1};
    json_error_t problem;
    json_t *root = json_load_callback(read_and_watch, &watch, JSON_REJECT_DUPLICATES, &problem);
    if (watch.too_deep) {
        reader->input->line = watch.line;
        json_decref(root);
        return NULL;
    }
    if (root)
        return root;
    reader->input->line = problem.line > 0 ? (size_t)problem.line : 0;
    if (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)
        error_set(reader->error, "out of memory; save a map this large with base64 layers");
    else if (json_error_code(&problem) == json_error_premature_end_of_input)
        error_set(reader->error, "not valid JSON: the file is cut off");
    else
        error_set(reader->error, "not valid JSON: %s", problem.text);
    return NULL;
}

static const char *text_of(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

/* Scripts that rewrite a map may turn 3 into 3.0. */
static bool is_whole(const json_t *json, long long *value)
{
    double number = json_number_value(json);
    if (!json_is_number(json) || number != floor(number) || fabs(number) > 0x1p53)
        return false;
    *value = (long long)number;
    return true;
}

static bool read_whole(struct tiled *tiled, const json_t *object, const char *key, long long *value)
{
    return is_whole(json_object_get(object, key), value) ||
           fail(tiled->reader->error, "\"%s\" is missing, or not a whole number", key);
}

static bool read_tiles(struct tiled *tiled, const json_t *data)
{
    if (json_is_string(data) && tiled->data.encoding == TILES_BASE64)
        return tile_data_add_text(&tiled->data,
                                  (struct span){json_string_value(data), json_string_length(data)});
    if (!json_is_array(data) || tiled->data.encoding == TILES_BASE64)
        return fail(tiled->reader->error,
                    "\"data\" must be an array, or a string with \"encoding\": \"base64\"");
    for (size_t i = 0; i < json_array_size(data); i++) {
        long long tile;
        if (!tile_data_add_tile(&tiled->data, is_whole(json_array_get(data, i), &tile) ? tile : -1))
            return false;
    }
    return true;
}

static bool read_chunk(struct tiled *tiled, const json_t *object, bool has_position)
{
    struct chunk chunk = {0};
    if (has_position &&
        (!read_whole(tiled, object, "x", &chunk.x) || !read_whole(tiled, object, "y", &chunk.y)))
        return false;
    return read_whole(tiled, object, "width", &chunk.width) &&
           read_whole(tiled, object, "height", &chunk.height) && tiled_begin_chunk(tiled, chunk) &&
           read_tiles(tiled, json_object_get(object, "data")) && tile_data_end(&tiled->data);
}

static bool read_layer(struct tiled *tiled, const json_t *layer)
{
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!tile_data_choose(&tiled->data, text_of(layer, "encoding", NULL),
                          text_of(layer, "compression", NULL)))
        return false;
    if (!json_is_array(chunks))
        return read_chunk(tiled, layer, false);
    for (size_t i = 0; i < json_array_size(chunks); i++)
        if (!read_chunk(tiled, json_array_get(chunks, i), true))
            return fail_in(tiled->reader->error, "chunk %zu", i + 1);
    return true;
}

static bool read_layers(struct tiled *tiled, const json_t *parent)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const char *name = text_of(layer, "name", "");
        struct span type = span_of(text_of(layer, "type", ""));
        if (span_is(type, "group")) {
            tiled_enter_group(tiled, name);
            if (!read_layers(tiled, layer))
                return false;
            tiled_leave_group(tiled);
        } else if (span_is(type, "tilelayer") && tiled_offer_layer(tiled, name) &&
                   !read_layer(tiled, layer)) {
            return fail_in(tiled->reader->error, "layer \"%s\"", tiled->chosen);
        }
    }
    return true;
}

static bool check_is_map(const json_t *root, struct error *error)
{
    if (json_is_array(json_object_get(root, "layers")))
        return true;
    if (json_object_get(root, "levels") || json_object_get(root, "layerInstances"))
        return fail(error, "this is an LDtk file, which hitmask does not read; export the IntGrid "
                           "layer as CSV or PNG");
    if (strcmp(text_of(root, "type", ""), "tileset") == 0)
        return fail(error, "this is a Tiled tileset, not a map");
    return fail(error, "this is JSON, but no Tiled map: it has no \"layers\" (for a grid, save "
                       "the nested array alone)");
}

bool read_tiled_json(struct reader *reader)
{
    json_t *root = load(reader);
    if (!root)
        return false;
    struct tiled tiled;
    tiled_init(&tiled, reader);
    bool done = check_is_map(root, reader->error) &&
                tiled_check_orientation(&tiled, text_of(root, "orientation", NULL)) &&
                read_layers(&tiled, root) && tiled_finish(&tiled);
    tiled_free(&tiled);
    json_decref(root);
    return done;
}
