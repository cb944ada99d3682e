/* Any bytes must read as rows, or be refused with a message that names the file. */
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "input/text/rows.h"
#include "maps/tests/scratch.h"
#include "maps/text/number.h"
#include "support/error.h"

static bool read_all(const char *path, struct rows_columns columns, struct error *error)
{
    struct rows *rows = rows_open(path, NULL, columns, error);
    if (!rows)
        return false;
    assert(rows->header.column_count >= columns.required &&
           rows->header.column_count <= columns.count);
    double values[ROWS_MAX_COLUMNS];
    enum rows_result result;
    for (size_t line = 0; (result = rows_next(rows, values, error)) == ROWS_ROW;) {
        assert(rows->input.line > line);
        line = rows->input.line;
    }
    rows_close(rows);
    return result == ROWS_END;
}

/* Whatever our parser takes, the C library must read as the same number. */
static void check_number(struct span text)
{
    double ours;
    if (span_has(text, "\xe2") || !number_parse(text, '.', &ours))
        return;
    char *copy = strndup(text.start, text.length);
    assert(copy && (isnan(ours) || ours == strtod(copy, NULL)));
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"x", "y", "r", "dx", "dy"};
    struct span content = {(const char *)data, size};
    const char *path = scratch_write("input", content);
    warnings_forget();
    scratch_release(0);
    for (size_t count = 3; count <= 5; count += 2) {
        struct error error = {""};
        struct rows_columns columns = {names, count, count == 3 ? 2 : 5, size % 2};
        if (!read_all(path, columns, &error))
            assert(span_starts(span_of(error.message), path) && !strchr(error.message, '\n'));
    }
    while (content.length > 0)
        check_number(span_cut(&content, ','));
    return 0;
}
