/* One of Tiled's objects, in a layer or among a tile's collision shapes. */
#pragma once

#include "maps/levels/canvas.h"
#include "maps/levels/where.h"

struct object {
    struct verdict verdict;
    struct shape shape; /* of a tile object, only the place, and the size or zeros */
    uint32_t tile;      /* its number and flip bits; 0 unless this is a tile object */

    /* If the tile comes from a template: the entry for its tileset there, and that file. */
    const json_t *tileset;
    char template_path[PATH_MAX];
};

/* Reads an object of the file `from`, over its template if it has one. */
void object_read(struct reader *reader, const char *from, const json_t *json,
                 struct object *object);

/* Whether it may draw something, as far as can be told without its template. */
bool object_has_body(const json_t *json);

/* As reader_enter, with the object's id. */
size_t object_enter(struct reader *reader, const json_t *json);
