#include "workloads/common/truth.h"

bool truth_take(struct truth *truth, struct trial *trial, struct error *error)
{
    struct batch view, *kept = &truth->answers;
    if (!trial_answer(trial, &view, error))
        return false;
    batch_free(kept);
    *kept = (struct batch){view.kind, view.width, .answer_count = view.answer_count};
    if (!batch_resize(kept, view.count, error) ||
        !batch_reserve_list(kept, view.answer_count, error))
        return false;
    batch_copy_answers(kept, &view);
    return !kind_gives_list(view.kind) || batch_sort_list(kept, error);
}

struct question {
    struct bench_case work;
    truth_check *check;
    double seconds;
};

static bool make_truth(void *item, const void *context, struct input_cache *cache,
                       struct error *error)
{
    const struct question *question = context;
    struct truth *truth = item;
    struct bench_case library = case_on_backend(question->work, BACKEND_OF(HM_BACKEND_AUTO)),
                      classic = case_on_backend(question->work, BACKEND_CLASSIC);
    SCOPED(trial_close) struct trial trial;
    bool made = trial_open(&trial, &library, cache, error) && truth_take(truth, &trial, error);
    if (made && trial.session.job.map.pixels)
        truth->terrain = terrain_of(trial.session.job.map, trial.session.job.outside);
    trial_close(&trial);
    return made && trial_open(&trial, &classic, cache, error) &&
           question->check(truth, &trial, question->seconds, error);
}

static void release_truth(void *truth)
{
    batch_free(&((struct truth *)truth)->answers);
}

const struct truth *truth_find(const struct bench_case *work, struct input_cache *cache,
                               truth_check *check, double seconds, struct error *error)
{
    static const struct cached_type type = {sizeof(struct truth), make_truth, release_truth};
    struct question question = {*work, check, seconds};
    question.work.method = HM_METHOD_EXACT;
    return input_cache_get(cache, &type,
                           case_key(work, PART_KIND | PART_MAP | PART_ROWS | PART_QUESTION),
                           &question, error);
}

void truth_note_unchecked(const struct truth *truth, struct score *score)
{
    if ((double)truth->checked < score->queries)
        score->checked = (double)truth->checked;
}

bool claim_ask_classic(struct claim *claim, struct session *classic, struct error *error)
{
    float answers[KIND_MAX_ANSWERS] = {0}; /* room for answers of any type */
    struct batch one = {claim->kind, .count = 1,
                        .answer = {answers, answers + 1, answers + 2, answers + 3}};
    for (size_t c = 0; c < one.kind->input_count; c++)
        one.input[c] = &claim->row[c];
    bool answered = session_answer(classic, &one, &(struct call){.count = 1}, error);
    for (size_t c = 0; c < one.kind->answer_count; c++)
        claim->classic[c] = batch_answer(&one, c, 0);
    return answered;
}
