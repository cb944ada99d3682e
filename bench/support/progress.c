#include "support/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/words.h"

enum { BAR = 20, BESIDE_LABEL = BAR + 9 };

static bool showing;
static double shown_at;

size_t terminal_columns(FILE *file, size_t otherwise)
{
    struct winsize size;
    return !ioctl(fileno(file), TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : otherwise;
}

void progress_show(double done, const char *label)
{
    const char *terminal = getenv("TERM");
    double now = clock_seconds();
    if ((showing && now - shown_at < 0.1) || !isatty(STDERR_FILENO) ||
        (terminal && !strcmp(terminal, "dumb")))
        return;
    int width = (int)terminal_columns(stderr, 80);
    if (width < BESIDE_LABEL)
        return;
    fprintf(stderr, "\r[%-*.*s] %3d%% %.*s\033[K", BAR, (int)(done * (double)BAR),
            "####################", (int)(done * 100), width - BESIDE_LABEL, printable(label));
    showing = true;
    shown_at = now;
}

void progress_clear(void)
{
    if (showing)
        fputs("\r\033[K", stderr);
    showing = false;
}
