#include "run/gate/side.h"

#include <stdlib.h>

#include "results/store.h"
#include "run/gate/protocol.h"

/* `members` is released. The caller releases the reply; NULL on failure. */
static json_t *ask(struct side *side, const char *request, json_t *members, struct error *error)
{
    json_object_set_new(or_exit(members), "request", json_string(request));
    json_t *reply = child_ask(&side->child, members, error);
    const char *declined = json_get_text(reply, "unsupported");
    const char *why = declined ? declined : json_get_text(reply, "error");
    side->declined = declined;
    if (!why)
        return reply;
    error_set(error, "%s", why);
    json_decref(reply);
    return NULL;
}

static bool read_positive(const json_t *reply, const char *key, double *figure, struct error *error)
{
    *figure = json_get_figure(reply, key);
    return *figure > 0 || fail(error, "its reply has no \"%s\" above 0", key);
}

static bool greet(struct side *side, struct error *error)
{
    json_t *reply = ask(side, "hello", json_pack("{s:i}", "version", PROTOCOL_VERSION), error);
    bool understood = reply && json_check_format(reply, PROTOCOL_FORMAT, PROTOCOL_VERSION, error);
    json_decref(reply);
    if (understood)
        return true;
    child_stop(&side->child, &(struct error){""});
    return fail_in(error, "%s does not answer as a hitmask worker", side->program);
}

bool side_start(struct side *side, const char *const *wrapper, struct error *error)
{
    if (side->child.pid)
        return true;
    const char *const command[] = {side->program, "compare", "--worker", NULL};
    struct texts words = {0};
    for (; wrapper && *wrapper; wrapper++)
        APPEND(&words, *wrapper);
    for (size_t k = 0; k < COUNT_OF(command); k++)
        APPEND(&words, command[k]);
    /* Threads that spin between turns would take the cores from the other side. */
    setenv("OMP_WAIT_POLICY", "passive", false);
    bool started = child_start(&side->child, words.items, side->timeout, error);
    free(words.items);
    return started && greet(side, error);
}

void side_stop(struct side *side, struct comparison *comparison)
{
    struct error error;
    if (!child_stop(&side->child, &error))
        texts_add_new(
            side->name == HEAD ? &comparison->failures : &comparison->notes,
            internf("After its last case, %s %s.", side_words[side->name], error.message));
}

void side_blame(const struct side *side, struct finding *finding, const struct error *error)
{
    finding_raise(finding, side->name == HEAD ? VERDICT_FAILED : VERDICT_INCONCLUSIVE,
                  internf("%s: %s", side_words[side->name], error->message));
}

static struct bench_case own_case(const struct side *side, const struct bench_case *work)
{
    struct bench_case own = *work;
    if (side->plugin) {
        own.plugin = side->plugin;
        case_settle(&own, &(struct error){""});
    }
    return own;
}

static json_t *case_request(const struct side *side, const struct bench_case *work)
{
    struct bench_case own = own_case(side, work);
    json_t *given = case_json(&own);
    for (enum setting_id s = 0; s < SETTING_COUNT; s++)
        if (!settings[s].always_named && case_has_default(&own, s))
            json_object_del(given, settings[s].field.name);
    return or_exit(json_pack("{s:o}", "settings", given));
}

bool side_examine(struct side *side, struct finding *finding, struct run *run, struct error *error)
{
    json_t *reply = ask(side, "examine", case_request(side, &finding->work), error);
    if (!reply)
        return false;
    json_t *document = json_object_get(reply, "results");
    struct bench_case own = own_case(side, &finding->work);
    struct results results = {0};
    /* A newer worker spells out settings that this release does not know. */
    json_object_set_new(json_array_get(json_object_get(document, "results"), 0), "settings",
                        case_json(&own));
    bool read = results_from_json(&results, document, "its reply", error) &&
                (results.rows.count == 1 || fail(error, "its reply does not have one row"));
    if (read) {
        finding_set_row(finding, side->name, results.rows.items);
        *run = results.runs.items[results.rows.items->run];
    }
    results_free(&results);
    json_decref(reply);
    return read;
}

bool side_open(struct side *side, const struct bench_case *work, size_t padding,
               struct opened *opened, struct error *error)
{
    json_t *request = case_request(side, work);
    json_object_set_new(request, "padding", json_integer((json_int_t)padding));
    json_t *reply = ask(side, "open", request, error);
    const char *checksum = json_get_text(reply, "checksum");
    opened->backend = json_get_text(reply, "backend");
    opened->checksum = checksum ? strtoull(checksum, NULL, 16) : 0;
    bool read = reply && read_positive(reply, "items", &opened->items, error);
    json_decref(reply);
    return read;
}

bool side_run(struct side *side, uint64_t calls, double *seconds, struct error *error)
{
    json_t *reply = ask(side, "run", json_pack("{s:I}", "calls", (json_int_t)calls), error);
    *seconds = json_get_figure(reply, "seconds");
    bool read = reply && (*seconds >= 0 || fail(error, "its reply has no \"seconds\""));
    json_decref(reply);
    return read;
}

bool side_count(struct side *side, double *items, struct error *error)
{
    json_t *reply = ask(side, "count", json_object(), error);
    bool read = reply && read_positive(reply, "items", items, error);
    json_decref(reply);
    return read;
}

bool side_close(struct side *side, struct error *error)
{
    json_t *reply = ask(side, "close", json_object(), error);
    bool closed = reply;
    json_decref(reply);
    return closed;
}
