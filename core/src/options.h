#ifndef HM_OPTIONS_H
#define HM_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The size that a struct had when `field` was its last. */
#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

/* Copies a caller's options, which may be NULL, over `defaults`. A program built against an older
 * header passes a shorter struct, though none shorter than `first_size`. One built against a newer
 * header asks for what this library may not know, and is refused. */
static inline bool read_options(void *defaults, size_t size, size_t first_size, const void *given)
{
    if (!given)
        return true;
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < first_size || given_size > size)
        return false;
    memcpy(defaults, given, given_size);
    return true;
}

#endif
