/* A Tiled map's tilesets. One is read only when a tile of it is asked for, so that a level loads
 * without the files of its scenery. */
#pragma once

#include "maps/levels/object.h"

/* The top four bits of a tile say how it is flipped. */
#define TILE_NUMBER 0x0fffffffu
#define TILE_FLIPPED_X 0x80000000u
#define TILE_FLIPPED_Y 0x40000000u
#define TILE_TRANSPOSED 0x20000000u

struct tile {
    long long id;
    const json_t *json; /* NULL if the tileset says nothing of it */
    const struct tileset *set;
    bool is_read;
    struct verdict verdict;
    struct vector size;
    struct {
        struct tile_shape {
            struct shape shape;
            struct verdict verdict;
        } * items;
        size_t count;
    } shapes;
    bool keeps_any; /* `where` keeps the tile, or one of its shapes */
};

struct tileset {
    struct tileset *next;
    const json_t *json;
    const char *path; /* of the file that has it */
    struct vector tile_size, offset;
    struct vector anchor; /* the point of a tile that a tile object places: (0, 1) is lower left */
    bool fits_cell, keeps_aspect, is_isometric;
    struct vector diamond;              /* the size of a cell of an isometric grid */
    struct ITEMS_OF(struct tile) tiles; /* by id */
    struct tile plain;                  /* any other tile */
};

/* Start from zeros, with `reader` and `map_path` set. */
struct tilesets {
    struct reader *reader;
    const char *map_path;
    struct vector cell; /* the map's tile size */
    struct {
        struct tileset_entry {
            long long first;
            const json_t *json;
            struct tileset *set; /* NULL until it is needed */
            bool was_tried;
        } * items;
        size_t count;
    } entries;
    struct tileset *external; /* a linked list of those that were read from other files */
};

/* Takes a reference to one of the map's entries. */
void tilesets_add(struct tilesets *tilesets, json_t *entry);

/* Call it after the last entry, and before any tile is asked for. */
void tilesets_sort(struct tilesets *tilesets);

/* The tile with this number in the map, or that a tile object has. */
const struct tile *tilesets_find(struct tilesets *tilesets, uint32_t number);
const struct tile *tilesets_find_for(struct tilesets *tilesets, const struct object *object);

/* As tilesets_find, but NULL if the tile cannot be read. */
const struct tile *tilesets_try(struct tilesets *tilesets, uint32_t number);
