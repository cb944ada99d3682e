/* Lists of rows that a kernel has yet to finish. A vector of rows is a struct whose members are all
 * vectors, and the list has a column for each member. */
#ifndef HM_LIST_H
#define HM_LIST_H

#include "kernel.h"

struct list_column {
    union {
        LIST(int32_t, lanes);
        LIST(float, floats);
    };
};

#define LIST_OF(type, name) struct list_column name[sizeof(type) / sizeof(vi)]

/* The column of a list that holds one member of its struct. */
#define COLUMN_OF(type, member, list) (list)[offsetof(type, member) / sizeof(vi)]

/* Adds the chosen lanes of a struct of `size` bytes. Returns the list's new count. */
INLINE size_t put_rows(struct list_column *list, size_t count, vmask lanes, const void *rows,
                       size_t size)
{
    UNROLL(16)
    for (size_t k = 0; k < size / sizeof(vi); k++)
        append_i(list[k].lanes + count, lanes, load_i((const char *)rows + k * sizeof(vi)));
    return count + count_lanes(lanes);
}

INLINE void get_rows(const struct list_column *list, size_t i, void *rows, size_t size)
{
    UNROLL(16)
    for (size_t k = 0; k < size / sizeof(vi); k++)
        store_i((char *)rows + k * sizeof(vi), load_i(list[k].lanes + i));
}

#endif
