#include "run/gate/side.h"

#include <limits.h>

#include "results/store.h"
#include "run/gate/protocol.h"
#include "support/interrupt.h"

bool side_reject(struct gate_side *side, const char *why)
{
    side->fault = FAULT_REFUSED;
    return fail(&side->error, "%s", why);
}

/* `members` is released. The caller releases the reply; NULL on failure. */
static json_t *ask(struct gate_side *side, const char *request, json_t *members)
{
    json_object_set_new(or_exit(members), "request", json_string(request));
    json_t *reply = child_ask(&side->child, members, &side->error);
    const json_t *warnings = json_object_get(reply, "warnings");
    for (size_t k = 0; k < json_array_size(warnings); k++)
        if (json_is_string(json_array_get(warnings, k)))
            warning("%s", json_string_value(json_array_get(warnings, k)));
    const char *unsupported = json_get_text(reply, "unsupported");
    const char *why = unsupported ? unsupported : json_get_text(reply, "error");
    side->fault = reply ? FAULT_NONE : FAULT_DIED;
    if (!why)
        return reply;
    bool no_room = json_is_true(json_object_get(reply, "no_room"));
    side->fault = unsupported ? FAULT_UNSUPPORTED : no_room ? FAULT_NO_ROOM : FAULT_REFUSED;
    error_set(&side->error, "%s", why);
    json_decref(reply);
    return NULL;
}

/* Reads the reply into `answer`, as `record` describes it. */
static bool ask_for(struct gate_side *side, const char *request, json_t *members,
                    const struct record *record, void *answer)
{
    struct error cause;
    json_auto_t *reply = ask(side, request, members);
    if (reply && !record_read(record, reply, answer, &cause))
        side_reject(side, textf("its reply: %s", cause.message));
    return !side->fault;
}

static bool greet(struct gate_side *side, struct error *error)
{
    json_auto_t *reply = ask(side, "hello", json_pack("{s:i}", "version", PROTOCOL_VERSION));
    bool is_worker = reply && json_check_format(reply, PROTOCOL_FORMAT, INT_MAX, error);
    double version = json_get_figure(reply, "version");
    if (!is_worker)
        return fail_in(error, "%s does not answer as a hitmask worker", side->program);
    return version == PROTOCOL_VERSION ||
           fail(error,
                "%s speaks version %g of the gate's protocol, and this program version %d; rebuild "
                "it from this release, or have it --save a baseline and compare with that",
                side->program, version, PROTOCOL_VERSION);
}

bool side_start(struct gate_side *side, const char *const *wrapper)
{
    side->fault = FAULT_NONE;
    if (side->child.pid)
        return true;
    const char *const command[] = {side->program, "compare", "--worker", NULL};
    struct texts words = {0};
    for (; wrapper && *wrapper; wrapper++)
        APPEND(&words, *wrapper);
    for (size_t k = 0; k < COUNT_OF(command); k++)
        APPEND(&words, command[k]);
    if (!child_start(&side->child, words.items, side->timeout, &side->error) ||
        !greet(side, &side->error)) {
        child_stop(&side->child, &(struct error){""});
        side->fault = FAULT_DIED;
    }
    return !side->fault;
}

void side_stop(struct gate_side *side, struct comparison *comparison)
{
    struct error error;
    if (!child_stop(&side->child, &error) && !interrupted())
        texts_add_new(
            side->name == HEAD ? &comparison->failures : &comparison->notes,
            internf("After its last case, %s %s.", side_words[side->name], error.message));
}

void side_blame(const struct gate_side *side, struct finding *finding)
{
    if (side->fault && interrupted())
        finding_raise(finding, VERDICT_INCONCLUSIVE, NULL);
    else if (side->fault)
        finding_raise(finding, side->name == HEAD ? VERDICT_FAILED : VERDICT_INCONCLUSIVE,
                      internf("%s: %s", side_words[side->name], side->error.message));
}

static struct bench_case case_for_side(const struct gate_side *side, const struct bench_case *work)
{
    struct bench_case own = *work;
    if (side->plugin && (work->plugin || !side->plugin_replaces_only)) {
        own.plugin = side->plugin;
        case_settle(&own, &(struct error){""});
    }
    return own;
}

static json_t *case_request(const struct gate_side *side, const struct bench_case *work)
{
    struct bench_case own = case_for_side(side, work);
    json_t *given = case_json(&own);
    FOR_EACH_SETTING (setting)
        if (!setting->always_named && case_has_default(&own, setting))
            json_object_del(given, setting->field.name);
    return or_exit(json_pack("{s:o}", "settings", given));
}

bool side_examine(struct gate_side *side, struct finding *finding, struct run *run)
{
    json_auto_t *reply = ask(side, "examine", case_request(side, &finding->work));
    if (!reply)
        return false;
    json_t *document = json_object_get(reply, "results");
    struct results results = {0};
    struct error cause;
    /* A newer build spells out settings that this one does not know. */
    struct bench_case own = case_for_side(side, &finding->work);
    json_object_set_new(json_array_get(json_object_get(document, "results"), 0), "settings",
                        case_json(&own));
    if (!results_from_json(&results, document, "its reply", &cause))
        return side_reject(side, cause.message);
    if (results.rows.count != 1)
        return side_reject(side, "its reply does not have one row");
    finding_set_row(finding, side->name, results.rows.items);
    *run = results.runs.items[results.rows.items->run];
    return true;
}

bool side_open(struct gate_side *side, const struct bench_case *work, size_t padding,
               struct open_reply *opened)
{
    static const struct member members[] = {
        {MEMBER(open_reply, "backend", backend)},
        {CHECKSUM(open_reply, "checksum", checksum)},
        {MEMBER(open_reply, "items", items), .required = true, .least = 1},
    };
    json_t *request = case_request(side, work);
    json_put(request, "padding", json_integer((json_int_t)padding));
    *opened = (struct open_reply){0};
    return ask_for(side, "open", request, &(struct record){MEMBERS(members)}, opened);
}

bool side_run(struct gate_side *side, uint64_t calls, double *seconds)
{
    static const struct member member = {"seconds", MEMBER_FIGURE, .required = true};
    return ask_for(side, "run", json_pack("{s:I}", "calls", (json_int_t)calls),
                   &(struct record){&member, .count = 1}, seconds);
}

bool side_count(struct gate_side *side, double *items)
{
    static const struct member member = {"items", MEMBER_FIGURE, .required = true, .least = 1};
    return ask_for(side, "count", json_object(), &(struct record){&member, .count = 1}, items);
}

bool side_close(struct gate_side *side)
{
    json_decref(ask(side, "close", json_object()));
    return !side->fault;
}
