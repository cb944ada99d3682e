/* Checks a list of contacts against a test of every pair. */
#include <inttypes.h>

#include "engines/engine.h"
#include "workloads/common/hostile.h"
#include "workloads/common/rounding.h"
#include "workloads/contacts/contacts.h"

static bool list(struct checker *checker, const struct session *session, uint64_t capacity,
                 struct batch *answers)
{
    const struct scenario *scenario = checker->scenario;
    hm_batch batch = {.count = scenario->count, .capacity = capacity};
    return check_call(checker, session, scenario->rows, 0, &batch, answers,
                      status_of_rows(session, scenario->rows, scenario->count));
}

/* With too little room, or none, an engine must still say how much it needs. */
static bool count_pairs(struct checker *checker, const struct session *session)
{
    uint64_t capacity = one_in(&checker->random, 2) ? 0 : random_below(&checker->random, 100);
    return list(checker, session, capacity, &checker->other);
}

struct pairs {
    bool valid[SCENARIO_MAX_ROWS];
    uint8_t listed[]; /* a bit for each (i, j) */
};

static bool is_listed(const struct pairs *pairs, size_t pair)
{
    return pairs->listed[pair / 8] >> pair % 8 & 1;
}

static bool mark(struct checker *checker, const struct session *path, struct pairs *pairs)
{
    const uint32_t *first = checker->first.answer[0], *second = checker->first.answer[1];
    size_t count = checker->scenario->count;
    for (uint64_t k = 0; k < checker->first.answer_count; k++) {
        size_t i = first[k], j = second[k], pair = i * count + j;
        const char *fault = i >= j || j >= count                   ? "is not two rows i < j"
                            : !pairs->valid[i] || !pairs->valid[j] ? "has an invalid row"
                            : is_listed(pairs, pair)               ? "is listed twice"
                                                                   : NULL;
        if (fault)
            return wrong(checker, path, NO_ROW, "the pair %zu,%zu %s", i, j, fault);
        pairs->listed[pair / 8] |= (uint8_t)(1 << pair % 8);
    }
    return true;
}

/* Where rounding leaves a choice, the engine's contacts must make the one that its `circle-pair`
 * does. `pair_test` is that, and is not open if it has none. */
static bool judge_pair(struct checker *checker, const struct session *pair_test, size_t i, size_t j,
                       bool listed)
{
    const float *a = checker->scenario->rows[i].value, *b = checker->scenario->rows[j].value;
    if (!circle_pair_may_be(listed, a, b))
        return wrong(checker, pair_test, NO_ROW, "the pair %zu,%zu is %s", i, j,
                     listed ? "listed, and is no hit" : "a hit, and is not listed");
    if (!pair_test->prepared || !circle_pair_may_be(!listed, a, b))
        return true;
    struct row both = {{a[0], a[1], a[2], b[0], b[1], b[2]}};
    return check_answer(checker, pair_test, &both, 1, &checker->other) &&
           (*(uint8_t *)checker->other.answer[0] == listed ||
            wrong(checker, pair_test, NO_ROW,
                  "its contacts and its circle-pair disagree on the pair %zu,%zu", i, j));
}

static bool judge_pairs(struct checker *checker, const struct session *pair_test,
                        const struct pairs *pairs)
{
    const struct row *rows = checker->scenario->rows;
    size_t count = checker->scenario->count;
    bool right = true;
    for (size_t i = 0; i < count; i++) {
        const float *a = rows[i].value;
        float margin = 0x1p-16f * (fabsf(a[0]) + fabsf(a[1])) + 0x1p-100f;
        for (size_t j = i + 1; j < count && pairs->valid[i] && right; j++) {
            const float *b = rows[j].value;
            float near = 1.01f * (a[2] + b[2]) + margin;
            bool listed = is_listed(pairs, i * count + j);
            if (listed ||
                (fabsf(a[0] - b[0]) <= near && fabsf(a[1] - b[1]) <= near && pairs->valid[j]))
                right = judge_pair(checker, pair_test, i, j, listed);
        }
    }
    return right;
}

static bool judge_list(struct checker *checker, const struct session *path)
{
    const struct scenario *scenario = checker->scenario;
    SCOPED_BLOCK struct pairs *pairs =
        allocate(sizeof *pairs + scenario->count * scenario->count / 8 + 1, 1);
    for (size_t i = 0; i < scenario->count; i++)
        pairs->valid[i] = !kind_row_fault(scenario->kind, &scenario->job, scenario->rows[i].value);
    SCOPED(session_close) struct session pair_test;
    return check_open(checker, &pair_test, path, &circle_pair_kind) && mark(checker, path, pairs) &&
           judge_pairs(checker, &pair_test, pairs);
}

static bool check_contacts(struct checker *checker, const struct session *tested,
                           const struct session *classic)
{
    if (!count_pairs(checker, classic))
        return false;
    if (checker->other.answer_count > GUARD_MAX_ANSWERS / 2)
        return check_stop(checker, CHECK_UNSUPPORTED);
    if (!count_pairs(checker, tested))
        return false;
    uint64_t needed = checker->other.answer_count;
    if (needed > GUARD_MAX_ANSWERS)
        return wrong(checker, tested, NO_ROW, "%" PRIu64 " pairs are far too many", needed);
    if (!list(checker, tested, needed, &checker->first))
        return false;
    if (checker->first.answer_count != needed)
        return wrong(checker, tested, NO_ROW,
                     "it asked for room for %" PRIu64 " pairs, and then found %" PRIu64, needed,
                     checker->first.answer_count);
    checker->compared += checker->scenario->count;
    return judge_list(checker, tested);
}

static bool compare_contacts(struct checker *checker, const struct session *session)
{
    uint64_t found = checker->first.answer_count;
    uint64_t capacity = random_below(&checker->random, (uint32_t)found + 1);
    if (!one_in(&checker->random, 3))
        capacity = found + (found < GUARD_MAX_ANSWERS / 2 ? random_below(&checker->random, 40) : 0);
    if (!list(checker, session, capacity, &checker->other))
        return false;
    checker->compared += checker->scenario->count;
    if (checker->other.answer_count != found)
        return wrong(checker, session, NO_ROW,
                     "with room for %" PRIu64 " it found %" PRIu64 " pairs, but %s found %" PRIu64,
                     capacity, checker->other.answer_count, checker->paths[0].name, found);
    /* Only the library promises a repeatable order. */
    if (session->engine != &library_engine)
        return true;
    return same_bits(checker, session, capacity < found ? capacity : found);
}

const struct workload_checks contacts_checks = {
    .draw = hostile_rows, .check = check_contacts, .compare = compare_contacts, .command = "query"};
