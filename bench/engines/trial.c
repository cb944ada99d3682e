#include "engines/trial.h"

#include <sys/resource.h>
#include <unistd.h>

#include "model/picture.h"

#define EDITS_IN_A_REPAIR 2

static struct call batch_call(const struct trial *trial, size_t batch)
{
    return (struct call){.first = batch * trial->stride, .count = trial->batch_size};
}

/* Only trial_answer_next hands the engine what it has arranged. */
static void arrange(struct trial *trial)
{
    if (trial->arranged.count || !trial->session.engine->arrange ||
        trial->workload->step != trial_answer_next)
        return;
    for (size_t k = 0; k < trial->cycle; k++)
        trial->shares =
            session_arrange(&trial->session, trial->batch, batch_call(trial, k), &trial->arranged);
}

bool trial_open_on(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   const struct trial *host, struct error *error)
{
    const struct map *map;
    *trial = (struct trial){result_start(work), case_workload(work), cache,
                            .rows = input_cache_rows(cache, work, error)};
    if (!trial->rows || !input_cache_map(cache, work, &map, error) ||
        !case_open_session(work, cache, host ? host->session.state : NULL, &trial->session, error))
        return false;
    trial->result.backend = trial->session.name;
    trial->result.rows = (double)trial->rows->batch_size;
    trial->result.prepare_seconds = trial->session.prepare_seconds;
    if (map)
        result_set_map(&trial->result, map);
    trial->batch = &trial->rows->rows;
    if (trial->workload->open && !trial->workload->open(trial, error))
        return false;
    trial_set_batch_size(trial, trial->rows->batch_size);
    return true;
}

void trial_close(struct trial *trial)
{
    arena_free(&trial->arranged);
    session_close(&trial->session);
    if (trial->own)
        trial->workload->close(trial);
    trial->own = NULL;
    if (trial->kept_bytes)
        trial->cache->engine_bytes -= trial->kept_bytes;
    trial->kept_bytes = 0;
}

size_t usable_memory(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    return !getrlimit(RLIMIT_AS, &limit) && limit.rlim_cur < bytes ? limit.rlim_cur : bytes;
}

/* The engines that stay prepared may hold an eighth of that, up to 1 GiB. */
void trial_pause(struct trial *trial)
{
    size_t bytes = session_memory(&trial->session);
    size_t others = trial->cache->engine_bytes - trial->kept_bytes;
    bool fits = others + bytes <= usable_memory() / 8 && others + bytes <= (size_t)1 << 30;
    trial->kept_bytes = fits ? bytes : 0;
    trial->cache->engine_bytes = others + trial->kept_bytes;
    if (fits)
        return;
    arena_free(&trial->arranged);
    session_release(&trial->session);
}

bool trial_resume(struct trial *trial, struct error *error)
{
    if (!session_prepare(&trial->session, error))
        return false;
    arrange(trial);
    return true;
}

void trial_set_batch_size(struct trial *trial, size_t size)
{
    if (size == trial->batch_size)
        return;
    arena_free(&trial->arranged);
    trial->batch_size = trial->stride = size;
    trial->items = (double)size;
    trial->calls_scored = 1;
    trial->next = 0;
    trial->workload->resize(trial);
    int phase = trial->result.work.phase;
    if (phase != PHASE_RUN && phase != PHASE_FACES && phase != PHASE_SINGLES)
        trial->items = phase == PHASE_REPAIR ? EDITS_IN_A_REPAIR : 1;
    arrange(trial);
}

bool trial_share(struct trial *trial, const struct trial *host, struct error *error)
{
    session_release(&trial->session);
    trial->session.job.shared = host->session.state;
    return session_prepare(&trial->session, error);
}

bool trial_answer_next(struct trial *trial, struct error *error)
{
    size_t number = trial->next;
    trial->next = number + 1 < trial->cycle ? number + 1 : 0;
    struct call call = batch_call(trial, number);
    if (trial->arranged.count)
        call.arranged = &trial->arranged.items[number * trial->shares];
    return session_answer(&trial->session, trial->batch, &call, error);
}

/* ---- The phases that build, edit or repair, and answer no query ---- */

/* A disc of the case's largest radius, at the next row or the next agent's start. */
static hm_edit next_crater(struct trial *trial)
{
    const struct batch *rows = &trial->rows->rows;
    const struct bench_case *work = &trial->result.work;
    size_t row = trial->next % rows->count;
    trial->next = row + 1;
    float at[2];
    for (size_t c = 0; c < COUNT_OF(at); c++)
        at[c] = rows->kind->input_count
                    ? rows->input[c][row]
                    : (float)((batch_answer(rows, c, row) + 0.5) * trial->session.job.cell);
    double r = length_pixels(work->radius[1], trial->result.metres_per_pixel);
    return (hm_edit){HM_EDIT_DISC, HM_FREE, .x = at[0], at[1], (float)r};
}

/* The phase `repair` clears a disc and repairs the index. `edit` clears a pixel, a box and a disc.
 * Both then put the walls back, so that the map never wears away, and repair the index or grid. */
static bool dig_and_restore(struct trial *trial, struct error *error)
{
    struct session *session = &trial->session;
    hm_picture map = session->job.map;
    hm_edit crater = next_crater(trial);
    hm_box box = edit_extent(&crater, map);
    if (!box.width || !box.height)
        return true;
    const hm_edit pixel = {HM_EDIT_BOX, HM_FREE, .box = {box.x, box.y, 1, 1}};
    const hm_edit strip = {HM_EDIT_BOX, HM_FREE,
                           .box = {box.x, box.y, box.width, (box.height + 1) / 2}};
    const hm_edit walls = {HM_EDIT_PICTURE, HM_SOLID, box, .stride = map.width,
                           .pixels = &map.pixels[box.y * map.width + box.x]};
    bool dug = trial->result.work.phase == PHASE_REPAIR
                   ? session_edit(session, &crater, error) && session_repair(session, error)
                   : session_edit(session, &pixel, error) && session_edit(session, &strip, error) &&
                         session_edit(session, &crater, error);
    return dug && session_edit(session, &walls, error) && session_repair(session, error);
}

static bool run_once(struct trial *trial, struct error *error)
{
    switch (trial->result.work.phase) {
    case PHASE_BUILD:
        return session_rebuild(&trial->session, error);
    case PHASE_PREPARE:
        return session_prepare_anew(&trial->session, error);
    case PHASE_REPAIR:
    case PHASE_EDIT:
        return dig_and_restore(trial, error);
    case PHASE_FIELD:
    case PHASE_COPY:
        return session_answer(&trial->session, &trial->rows->rows,
                              &(struct call){.count = trial->batch_size}, error);
    default:
        return trial->workload->step(trial, error);
    }
}

bool trial_run(struct trial *trial, uint64_t calls, struct error *error)
{
    while (calls--)
        if (!run_once(trial, error))
            return false;
    return true;
}

bool trial_answer(struct trial *trial, struct batch *answers, struct error *error)
{
    trial->next = 0;
    batch_poison(trial->batch, trial->batch_size);
    if (!trial->workload->step(trial, error))
        return false;
    *answers = *trial->batch;
    answers->count = trial->batch_size;
    return true;
}

bool trial_checksum(struct trial *trial, uint64_t *checksum, struct error *error)
{
    struct bench_case answering = trial->result.work;
    bool only_reads_rows = answering.phase == PHASE_FIELD || answering.phase == PHASE_COPY;
    SCOPED(trial_close) struct trial twin = {0};
    struct batch answers;
    answering.phase = PHASE_RUN;
    bool answered = only_reads_rows ? trial_open(&twin, &answering, trial->cache, error) &&
                                          trial_answer(&twin, &answers, error)
                                    : trial_answer(trial, &answers, error);
    if (answered)
        *checksum = batch_checksum(&answers, 0);
    return answered;
}
