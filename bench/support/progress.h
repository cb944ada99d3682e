/* A progress bar on standard error, if that is a terminal. */
#pragma once

#include <stdio.h>

/* The width of the terminal behind `file`, or `otherwise` if there is none or it does not say. */
size_t terminal_columns(FILE *file, size_t otherwise);

/* `done` runs from 0 to 1. */
void progress_show(double done, const char *label);

/* Wipes the bar, if one shows, so that a line can be printed. */
void progress_clear(void);
