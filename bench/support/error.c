#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/json.h"
#include "support/memory.h"
#include "support/progress.h"

void error_print(const struct error *error)
{
    progress_clear();
    fprintf(stderr, "hitmask: %s\n", error->message);
}

static bool muted;

/* The warnings so far, in order. The set owns their texts, and finds one among thousands. */
static struct texts given;
static json_t *given_set;

const struct texts *warnings_given(void)
{
    return &given;
}

void warnings_forget(void)
{
    json_object_clear(given_set);
    free(given.items);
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
    if (!given_set)
        given_set = or_exit(json_object());
    if (json_number_key(given_set, line.message) < given.count)
        return;
    APPEND_OWNED(&given, json_object_iter_key(json_object_iter_at(given_set, line.message)));
    if (muted)
        return;
    progress_clear();
    fprintf(stderr, "hitmask: warning: %s\n", line.message);
}
