/* Checks one case, and says what was wrong with it. */
#pragma once

#include "engines/checker/scenario.h"
#include "engines/session.h"
#include "model/workload.h"

#define CHECK_MAX_PATHS 16
#define GUARD_MAX_ANSWERS (1 << 18) /* in one column */
#define NO_ROW SIZE_MAX

/* A *path* is one way to get an answer: a backend with or without an index, a plug-in, or classic.
 * It is a session that has only its engine, its name, and its job's backend and index. */

enum check_result { CHECK_RIGHT, CHECK_WRONG, CHECK_UNSUPPORTED, CHECK_NO_MEMORY };

struct fault {
    struct session path;
    struct session other; /* what it disagrees with: another path, or classic */
    size_t row;           /* or NO_ROW */
    bool after_edits;
    char text[512];
};

/* All that one thread needs. The first path is held against classic and the others against it. */
struct checker {
    size_t path_count;
    struct session paths[CHECK_MAX_PATHS], classic;
    uint8_t *guard;
    struct batch first, other, reference; /* answers alone, with room for GUARD_MAX_ANSWERS */

    /* Of the case in hand. */
    const struct scenario *scenario;
    struct random random;
    uint64_t compared; /* answers */
    enum check_result outcome;
    struct fault fault;
};

/* Checks `plugin`, or the library if that is NULL. */
void checker_create(struct checker *checker, const hm_plugin *plugin);
void checker_free(struct checker *checker);

/* Gives the same outcome every time. CHECK_WRONG leaves the reason in `fault`. */
enum check_result check_scenario(struct checker *checker, const struct scenario *scenario);

/* ---- The parts of check_scenario. One that returns false has set the checker's `outcome`. ---- */

static inline bool check_stop(struct checker *checker, enum check_result outcome)
{
    checker->outcome = outcome;
    return false;
}

/* Prepares the scenario's job, or with `kind`, that kind's exact query on the same map. A plug-in
 * may lack that query, and the session is then not `prepared`. Close it even if this fails. */
bool check_open(struct checker *checker, struct session *session, const struct session *path,
                const struct kind *kind);

/* Runs `batch` under guard, on `rows` from `first` on, and holds the status to `expected`. */
bool check_call(struct checker *checker, const struct session *session, const struct row *rows,
                size_t first, hm_batch *batch, struct batch *answers, hm_status expected);

/* Answers `count` rows of a kind that answers row by row, in one batch. */
bool check_answer(struct checker *checker, const struct session *session, const struct row *rows,
                  size_t count, struct batch *answers);

/* How many of `left` rows to put in the next piece of a split batch. */
size_t piece_length(struct checker *checker, size_t left);

/* HM_INVALID_ROWS if any of the rows is invalid, else HM_OK. */
hm_status status_of_rows(const struct session *session, const struct row *rows, size_t count);

/* Holds the first `count` of the checker's `other` answers, from `path`, to its `first` ones. */
bool same_bits(struct checker *checker, const struct session *path, size_t count);

/* Records a fault, as a disagreement with classic, and returns false. */
bool wrong(struct checker *checker, const struct session *path, size_t row, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Answers the whole scenario. With `split`, it may do so in pieces. */
bool check_answer_all(struct checker *checker, const struct session *session, bool split,
                      struct batch *answers);

/* Holds a path to the answers in `first`. */
bool check_same_answers(struct checker *checker, const struct session *session);

/* What a workload does in `verify`. */
struct workload_checks {
    /* Draws the scenario's `count` rows, and whatever settings are its own. */
    void (*draw)(struct scenario *scenario, struct random *random);
    /* Holds the answers of the first path to classic's, and leaves them in `first`. */
    bool (*check)(struct checker *checker, const struct session *tested,
                  const struct session *classic);
    /* In place of check_answer_all and check_same_answers; or NULL. */
    bool (*answer)(struct checker *checker, const struct session *session, struct batch *answers);
    bool (*compare)(struct checker *checker, const struct session *session);
    /* Drops the rows that `command` would refuse on the scenario's map, and says whether there were
     * any; or NULL. */
    bool (*drop_refused_rows)(struct scenario *scenario);
    /* The command that replays a scenario, and what writes the options for its settings, or NULL.
     */
    const char *command;
    void (*write_options)(const struct scenario *scenario, FILE *out);
};

static inline const struct workload_checks *checks_of(const struct kind *kind)
{
    return kind->workload->checks;
}

/* Holds an edited mask, with its repaired index or grid, to ones that are built afresh. */
void check_edits(struct checker *checker);

/* ---- The guard pages of one thread, between which an engine cannot stray unnoticed ---- */

uint8_t *guard_create(void);
void guard_destroy(uint8_t *guard);

/* While this is on, a crash inside guard_run is reported and does not end the process. */
void guard_catch_crashes(bool on);

/* Runs a batch on `rows`, and sets its `found`. Its answers are ordinary arrays, which are copied
 * to and fro. Returns NULL, or a static phrase that says what the engine did wrong. */
const char *guard_run(struct checker *checker, const struct session *session,
                      const struct row *rows, hm_batch *call, hm_status *status);
