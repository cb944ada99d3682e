/* Arrays, and lists: any struct with `items` and `count` that starts as zeros. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* -1, 0 or 1, as a comparison for qsort returns. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The body of a list that has nothing else: `struct texts ITEMS_OF(const char *);`. */
/* clang-format off */
#define ITEMS_OF(type) { __typeof__(type) *items; size_t count; }
/* clang-format on */

/* Points `item` at each of a list's items. An empty list has NULL, to which even 0 may not be
 * added. */
#define FOR_EACH(item, list)                                 \
    for (__typeof__(*(list)->items) *(item) = (list)->items; \
         (item) && (item) < (list)->items + (list)->count; (item)++)

/* Removes each `item` for which `condition` is false, and keeps the order of the rest. */
#define KEEP_IF(item, list, condition)           \
    do {                                         \
        size_t kept = 0;                         \
        FOR_EACH (item, list)                    \
            if (condition)                       \
                (list)->items[kept++] = *(item); \
        (list)->count = kept;                    \
    } while (0)

/* Adds `value` to a list. False, with the list as it was, if there is no memory. */
#define LIST_ADD(list, value)                                                             \
    (list_make_room(&(list)->items, (list)->count, sizeof(__typeof__(*(list)->items))) && \
     (list)->items && ((list)->items[(list)->count] = (value), ++(list)->count))

/* The room doubles each time that the count reaches a power of two, so it need not be stored. */
static inline bool list_make_room(void *address_of_items, size_t count, size_t size)
{
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    if (items && (count & (count - 1)))
        return true;
    items = realloc(items, (count ? 2 * count : 1) * size);
    if (items)
        memcpy(address_of_items, &items, sizeof items);
    return items;
}
