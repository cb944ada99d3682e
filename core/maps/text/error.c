#include "maps/text/error.h"

#include <stdio.h>

void error_set_list(struct error *error, const char *format, va_list arguments)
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
    error_set_list(error, format, arguments);
    va_end(arguments);
}

void error_prefix(struct error *error, const char *format, ...)
{
    struct error context, cause = *error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&context, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", context.message, cause.message);
}

void error_place(struct error *error, const char *name, size_t line)
{
    if (line > 0)
        error_prefix(error, "%s:%zu", name, line);
    else
        error_prefix(error, "%s", name);
}
