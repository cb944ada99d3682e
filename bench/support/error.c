#include "support/error.h"

#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "support/progress.h"

void error_print(const struct error *error)
{
    progress_clear();
    fprintf(stderr, "hitmask: %s\n", error->message);
}

static bool muted;

/* The warnings so far, in order, and in a tree that finds one among thousands. */
static struct texts given;
static void *given_tree;

static int compare_warnings(const void *left, const void *right)
{
    return strcmp(left, right);
}

const char *warning_given(size_t index)
{
    return index < given.count ? given.items[index] : NULL;
}

void warnings_forget(void)
{
    tdestroy(given_tree, free);
    free(given.items);
    given_tree = NULL;
    given = (struct texts){0};
}

void warnings_mute(bool mute)
{
    muted = mute;
}

void warning(const char *format, ...)
{
    struct error line;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&line, format, arguments);
    va_end(arguments);
    if (tfind(line.message, &given_tree, compare_warnings))
        return;
    const char *copy = or_exit(strdup(line.message));
    or_exit(tsearch(copy, &given_tree, compare_warnings));
    APPEND(&given, copy);
    if (muted)
        return;
    progress_clear();
    fprintf(stderr, "hitmask: warning: %s\n", line.message);
}
