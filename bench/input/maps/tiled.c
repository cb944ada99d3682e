#include "input/maps/tiled.h"

#include <stdlib.h>

void tiled_init(struct tiled *tiled, struct reader *reader)
{
    *tiled = (struct tiled){.reader = reader, .data.error = reader->error};
}

void tiled_free(struct tiled *tiled)
{
    for (size_t i = 0; i < tiled->chunk_count; i++)
        free(tiled->chunks[i].pixels);
    free(tiled->chunks);
    tile_data_free(&tiled->data);
}

bool tiled_check_orientation(const struct tiled *tiled, const char *orientation)
{
    return !orientation || span_is(span_trim(span_of(orientation)), "orthogonal") ||
           fail(tiled->reader->error, "the map is %s, and only orthogonal maps can be read",
                orientation);
}

void tiled_enter_group(struct tiled *tiled, const char *name)
{
    size_t length = strlen(tiled->path);
    tiled->path_lengths[tiled->group_depth++] = length;
    snprintf(tiled->path + length, sizeof tiled->path - length, "/%s", name);
}

void tiled_leave_group(struct tiled *tiled)
{
    tiled->path[tiled->path_lengths[--tiled->group_depth]] = '\0';
}

/* A list that is full ends in an ellipsis. */
static void list_name(char *list, size_t size, const char *name)
{
    size_t length = strlen(list);
    if (length > 0 && list[length - 1] == '.')
        return;
    if (length + strlen(name) + sizeof ", \"\", ..." > size)
        snprintf(list + length, size - length, "%s...", length ? ", " : "");
    else
        snprintf(list + length, size - length, "%s\"%s\"", length ? ", " : "", name);
}

bool tiled_offer_layer(struct tiled *tiled, const char *name)
{
    const char *wanted = tiled->reader->options->layer, *path = tiled->path;
    tiled_enter_group(tiled, name);
    bool matches = !wanted || strcmp(wanted, name) == 0 || strcmp(wanted, path) == 0 ||
                   strcmp(wanted, path + 1) == 0;
    tiled->layer_count++;
    list_name(tiled->layers, sizeof tiled->layers, path + 1);
    if (matches)
        list_name(tiled->matches, sizeof tiled->matches, path);
    tiled_leave_group(tiled);
    if (!matches || tiled->match_count++ > 0)
        return false;
    snprintf(tiled->chosen, sizeof tiled->chosen, "%.*s", SPAN_SHOWN(span_of(name)));
    return true;
}

static bool grow_box(struct tiled *tiled, struct chunk chunk)
{
    struct reader *reader = tiled->reader;
    if (!reader_check_size(reader, chunk.width, chunk.height))
        return false;
    if (chunk.x < INT32_MIN || chunk.x > INT32_MAX || chunk.y < INT32_MIN || chunk.y > INT32_MAX)
        return fail(reader->error, "a chunk's position is out of range");
    bool first = tiled->chunk_count == 0;
    if (first || chunk.x < tiled->left)
        tiled->left = chunk.x;
    if (first || chunk.y < tiled->top)
        tiled->top = chunk.y;
    if (first || chunk.x + chunk.width > tiled->right)
        tiled->right = chunk.x + chunk.width;
    if (first || chunk.y + chunk.height > tiled->bottom)
        tiled->bottom = chunk.y + chunk.height;
    long long width = tiled->right - tiled->left, height = tiled->bottom - tiled->top;
    if (!reader_check_size(reader, width, height))
        return false;
    /* Keeps the chunks together within the limit too. */
    tiled->tile_count += chunk.width * chunk.height;
    return tiled->tile_count <= width * height || fail(reader->error, "the layer's chunks overlap");
}

bool tiled_begin_chunk(struct tiled *tiled, struct chunk chunk)
{
    if (!grow_box(tiled, chunk))
        return false;
    if (tiled->chunk_count == tiled->chunk_capacity) {
        size_t capacity = 2 * tiled->chunk_capacity + 1;
        struct chunk *chunks = realloc(tiled->chunks, capacity * sizeof *chunks);
        if (!chunks)
            return fail_memory(tiled->reader->error);
        tiled->chunks = chunks;
        tiled->chunk_capacity = capacity;
    }
    size_t count = (size_t)(chunk.width * chunk.height);
    chunk.pixels = malloc(count);
    if (!chunk.pixels)
        return fail_memory(tiled->reader->error);
    tiled->chunks[tiled->chunk_count++] = chunk;
    return tile_data_begin(&tiled->data, chunk.pixels, count);
}

static bool check_choice(const struct tiled *tiled)
{
    struct error *error = tiled->reader->error;
    const char *wanted = tiled->reader->options->layer;
    if (tiled->layer_count == 0)
        return fail(error, "the map has no tile layer");
    if (!wanted && tiled->layer_count > 1)
        return fail(error, "the map has %zu tile layers; choose one with --layer: %s",
                    tiled->layer_count, tiled->layers);
    if (tiled->match_count == 0)
        return fail(error, "no tile layer is named \"%s\"; --layer takes one of: %s", wanted,
                    tiled->layers);
    if (tiled->match_count > 1)
        return fail(error,
                    "%zu tile layers are named \"%s\"; rename one, or give --layer a path: %s",
                    tiled->match_count, wanted, tiled->matches);
    if (tiled->chunk_count == 0)
        return fail(error, "the layer \"%s\" has no tiles, and so no size", tiled->chosen);
    return true;
}

static bool lay_out_chunks(struct tiled *tiled)
{
    struct map *map = tiled->reader->map;
    if (tiled->chunk_count == 1) {
        map->width = (int32_t)tiled->chunks->width;
        map->height = (int32_t)tiled->chunks->height;
        map->pixels = tiled->chunks->pixels;
        tiled->chunks->pixels = NULL;
        return true;
    }
    if (!reader_allocate(tiled->reader, tiled->right - tiled->left, tiled->bottom - tiled->top))
        return false;
    for (size_t i = 0; i < tiled->chunk_count; i++) {
        const struct chunk *chunk = &tiled->chunks[i];
        for (long long y = 0; y < chunk->height; y++)
            memcpy(map_row(map, (int32_t)(chunk->y - tiled->top + y)) + (chunk->x - tiled->left),
                   chunk->pixels + y * chunk->width, (size_t)chunk->width);
    }
    return true;
}

bool tiled_finish(struct tiled *tiled)
{
    struct reader *reader = tiled->reader;
    reader->input->line = 0;
    if (!check_choice(tiled) || !lay_out_chunks(tiled))
        return false;
    if (tiled->left == 0 && tiled->top == 0)
        reader_rule(reader, "any tile of the layer \"%s\"", tiled->chosen);
    else
        reader_rule(reader, "any tile of the layer \"%s\", from tile (%lld, %lld) on",
                    tiled->chosen, tiled->left, tiled->top);
    reader->advice = "--layer with a layer that holds only the walls";
    return true;
}
