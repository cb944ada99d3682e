/* Arrays that grow with a map or a crowd, and are freed together. */
#pragma once

#include "model/batch.h"
#include "support/memory.h"

/* Starts as zeros. */
struct arena {
    void **items;
    size_t count, bytes;
    bool failed;
};

/* Zeroed. NULL if it would be empty, or there is no memory. */
void *arena_take(struct arena *arena, size_t count, size_t size);

#define TAKE(arena, array, count) ((array) = arena_take(arena, count, sizeof *(array)))

/* A batch that has its answer columns, and no inputs. */
struct batch arena_batch(struct arena *arena, const struct kind *kind, size_t count);

/* Fails if some array could not be had. */
bool arena_check(const struct arena *arena, struct error *error);

/* Takes an arena, or a struct that starts with one, and leaves the arena empty. */
void arena_free(void *owner);
