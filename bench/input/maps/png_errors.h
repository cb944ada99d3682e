/* Handlers for libpng, whose error pointer must be a struct error. Private to this folder. */
#ifndef INPUT_MAPS_PNG_ERRORS_H
#define INPUT_MAPS_PNG_ERRORS_H

#include <png.h>

#include "support/error.h"

static inline void keep_png_error(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static inline void ignore_png_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

#endif
