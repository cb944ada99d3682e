/* Google Benchmark's flags, with one meaning on every release from 1.6 on. Left to itself, it reads
 * 100ms as 100 seconds, aborts on a negative count, and exits with 0 on a format that it lacks. */
#include <stdlib.h>
#include <string.h>

#include "run/measure/timer.h"
#include "support/field.h"

#define PREFIX "--benchmark_"
#define MOST_SECONDS 86400

/* The flags whose bad values the library does not refuse properly. Each is parsed into an int. */
static const struct field checked[] = {
    {"repetitions", FIELD_INTEGER, .least = 1, .most = 1 << 20},
    {"format", FIELD_CHOICE, .choices = CHOICES("console", "json", "csv")},
    {"out_format", FIELD_CHOICE, .choices = CHOICES("console", "json", "csv")},
    {"time_unit", FIELD_CHOICE, .choices = CHOICES("ns", "us", "ms", "s")},
};

static bool parse_seconds(const char *text, double *seconds, struct error *error)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
    char *unit;
    double number = strtod(text, &unit);
    for (size_t k = 0; unit != text && k < COUNT_OF(units); k++) {
        *seconds = number * units[k].seconds;
        if (!strcmp(unit, units[k].name) && *seconds >= 0 && *seconds <= MOST_SECONDS)
            return true;
    }
    return fail(error, "'%s' is not a time from 0 to a day, such as 0.1, 0.1s or 100ms", text);
}

static bool check_iterations(const char *text, struct error *error)
{
    static const struct field count = {.type = FIELD_INTEGER, .least = 1, .most = INT32_MAX};
    return field_parse(&count, internf("%.*s", (int)strlen(text) - 1, text), &(int){0}, error) &&
           (timer_wants_units ||
            fail(error, "a count of iterations needs Google Benchmark 1.8 or later"));
}

/* May replace *value with another spelling. */
static bool check_value(const char *name, const char **value, struct error *error)
{
    bool is_least_time = !strcmp(name, "min_time");
    if (!**value && (is_least_time || !strcmp(name, "color")))
        return fail(error, "the value is empty");
    if (is_least_time && (*value)[strlen(*value) - 1] == 'x')
        return check_iterations(*value, error);
    if (is_least_time || !strcmp(name, "min_warmup_time")) {
        double seconds;
        if (!parse_seconds(*value, &seconds, error))
            return false;
        *value = internf("%.15g%s", seconds, is_least_time && timer_wants_units ? "s" : "");
    }
    for (size_t k = 0; k < COUNT_OF(checked); k++)
        if (!strcmp(name, checked[k].name))
            return field_parse(&checked[k], *value, &(int){0}, error);
    return true;
}

const char *timer_flag(const char *flag, struct error *error)
{
    const char *equals = strchr(flag, '=');
    if (!equals || strncmp(flag, PREFIX, strlen(PREFIX)) != 0)
        return intern(flag);
    const char *option = internf("%.*s", (int)(equals - flag), flag), *value = equals + 1;
    if (check_value(option + strlen(PREFIX), &value, error))
        return internf("%s=%s", option, value);
    error_prefix(error, "%s", option);
    return NULL;
}
