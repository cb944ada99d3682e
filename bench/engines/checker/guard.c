/* Calls an engine with its arrays between guard pages. Each column has a room there, with forbidden
 * pages on either side. */
#include "engines/checker/check.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define COLUMNS (KIND_MAX_INPUTS + KIND_MAX_ANSWERS)
#define FENCE ((size_t)1 << 16) /* a whole number of pages on any machine */
#define ROOM (4 * (size_t)GUARD_MAX_ANSWERS + FENCE)
#define WHOLE (COLUMNS * (FENCE + ROOM) + FENCE)
#define MARGIN 128 /* bytes of poison on each side of an array, unless a fence is there */
#define POISON 0xa5

struct array {
    uint8_t *start;
    size_t bytes, before, after; /* its size, and that of its margins */
};

static uint8_t *room(uint8_t *guard, size_t column)
{
    return guard + FENCE + column * (FENCE + ROOM);
}

uint8_t *guard_create(void)
{
    uint8_t *guard = mmap(NULL, WHOLE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    bool ready = guard != MAP_FAILED;
    for (size_t column = 0; ready && column < COLUMNS; column++)
        ready = mprotect(room(guard, column), ROOM, PROT_READ | PROT_WRITE) == 0;
    return or_exit(ready ? guard : NULL);
}

void guard_destroy(uint8_t *guard)
{
    munmap(guard, WHOLE);
}

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction earlier[COUNT_OF(crashes)];
static _Thread_local sigjmp_buf *volatile escape;
static _Thread_local volatile uintptr_t crash_address;

static void on_crash(int signal, siginfo_t *info, void *context)
{
    (void)signal;
    (void)context;
    crash_address = (uintptr_t)info->si_addr;
    if (escape)
        siglongjmp(*escape, 1);
    guard_catch_crashes(false); /* not in an engine: let it happen again, to the earlier handler */
}

void guard_catch_crashes(bool on)
{
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_NODEFER};
    for (size_t k = 0; k < COUNT_OF(crashes); k++)
        sigaction(crashes[k], on ? &action : &earlier[k], on ? &earlier[k] : NULL);
}

/* Against the fence behind it, against the one before it, or at an odd place between. */
static struct array place(struct checker *checker, size_t column, size_t count, size_t size)
{
    struct random *random = &checker->random;
    size_t bytes = count * size, offset = ROOM - bytes;
    if (one_in(random, 2))
        offset = one_in(random, 2) ? 0 : MARGIN + size * random_below(random, 64);
    struct array array = {room(checker->guard, column) + offset, bytes, offset ? MARGIN : 0,
                          offset + bytes < ROOM ? MARGIN : 0};
    memset(array.start - array.before, POISON, array.before + bytes + array.after);
    return array;
}

static bool margins_are_whole(const struct array *array)
{
    unsigned changed = 0;
    for (size_t k = 0; k < array->before; k++)
        changed |= (array->start - array->before)[k] ^ POISON;
    for (size_t k = 0; k < array->after; k++)
        changed |= array->start[array->bytes + k] ^ POISON;
    return !changed;
}

static bool survives(const struct session *session, hm_batch *batch, hm_status *status)
{
    sigjmp_buf here;
    if (sigsetjmp(here, 0)) {
        escape = NULL;
        return false;
    }
    escape = &here;
    if (session->engine->arrange)
        batch->arranged = session->engine->arrange(session->state, batch);
    *status = session->engine->run(session->state, batch);
    escape = NULL;
    return true;
}

static bool input_is_whole(const struct row *rows, size_t column, const struct array *array)
{
    bool same = true;
    for (size_t i = 0; i < array->bytes / 4; i++)
        same &= !memcmp(array->start + 4 * i, (const uint8_t *)&rows[i].value[column], 4);
    return same && margins_are_whole(array);
}

const char *guard_run(struct checker *checker, const struct session *session,
                      const struct row *rows, hm_batch *call, hm_status *status)
{
    const struct kind *kind = session->kind;
    const size_t input_count = kind->input_count, answer_count = kind->answer_count;
    hm_batch batch = *call;
    batch.size = sizeof batch;
    struct array inputs[KIND_MAX_INPUTS], answers[KIND_MAX_ANSWERS];
    for (size_t c = 0; c < input_count; c++) {
        inputs[c] = place(checker, c, batch.count, sizeof(float));
        float *values = (void *)inputs[c].start;
        for (size_t i = 0; i < batch.count; i++)
            values[i] = rows[i].value[c];
        batch.input[c] = values;
    }
    size_t length =
        kind_gives_list(kind) ? batch.capacity : batch.count * kind_width(kind, &session->job);
    for (size_t c = 0; c < answer_count; c++) {
        answers[c] = place(checker, KIND_MAX_INPUTS + c, length, column_bytes(&kind->answers[c]));
        batch.answer[c] = answers[c].start;
        if (!input_count)
            memcpy(answers[c].start, call->answer[c], answers[c].bytes);
    }

    bool survived = survives(session, &batch, status);
    free(batch.arranged);
    if (!survived)
        return crash_address - (uintptr_t)checker->guard < WHOLE
                   ? "it read or wrote beyond the end of an array"
                   : "it crashed";
    call->found = batch.found;
    for (size_t c = 0; c < input_count; c++)
        if (!input_is_whole(rows, c, &inputs[c]))
            return "it wrote to an input array";
    for (size_t c = 0; c < answer_count; c++) {
        if (!margins_are_whole(&answers[c]))
            return "it wrote beyond the end of an array";
        memcpy(call->answer[c], answers[c].start, answers[c].bytes);
    }
    return NULL;
}
