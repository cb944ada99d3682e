/* A progress bar on standard error, if that is a terminal. */
#ifndef SUPPORT_PROGRESS_H
#define SUPPORT_PROGRESS_H

/* `done` runs from 0 to 1. */
void progress_show(double done, const char *label);

/* Wipes the bar, if one shows, so that a line can be printed. */
void progress_clear(void);

#endif
