#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "support/progress.h"

PRINTF_LIKE(2, 0)
static void format_line(struct error *error, const char *format, va_list arguments)
{
    vsnprintf(error->message, sizeof error->message, format, arguments);
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
}

void error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_line(error, format, arguments);
    va_end(arguments);
}

void error_prefix(struct error *error, const char *format, ...)
{
    struct error context, cause = *error;
    va_list arguments;
    va_start(arguments, format);
    format_line(&context, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", context.message, cause.message);
}

void error_print(const struct error *error)
{
    progress_clear();
    fprintf(stderr, "hitmask: %s\n", error->message);
}

static bool muted;

void warnings_mute(bool mute)
{
    muted = mute;
}

void warning(const char *format, ...)
{
    if (muted)
        return;
    struct error line;
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);
    progress_clear();
    fprintf(stderr, "hitmask: warning: %s\n", line.message);
}
