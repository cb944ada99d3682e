#include "program_checks.h"

#include <unistd.h>

static FILE *capture;
static int real_stderr;

void begin_capture(void)
{
    warnings_forget();
    capture = tmpfile();
    assert_non_null(capture);
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
}

void end_capture(void)
{
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    rewind(capture);
    warnings[fread(warnings, 1, sizeof warnings - 1, capture)] = '\0';
    fclose(capture);
}

struct map load_in_program(const char *name)
{
    struct map map;
    struct error error;
    begin_capture();
    bool loaded = map_load(name, &options, &map, &error);
    end_capture();
    options = MAP_OPTIONS;
    if (!loaded)
        assert_string_equal(error.message, "(loads)");
    return map;
}
