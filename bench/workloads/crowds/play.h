/* A trial's crowd, tick by tick: moved by its engine under the director, or read from a trace. */
#pragma once

#include "engines/trial.h"
#include "workloads/crowds/judge.h"

/* The trial's `own`. */
struct play {
    struct director director;   /* for a trace, it only holds the cells, crowd and goals */
    const struct roster *trace; /* NULL unless the case is recorded */
    uint32_t ticks;             /* that are judged */
};

/* As in struct workload. */
bool play_open(struct trial *trial, struct error *error);
void play_close(struct trial *trial);
void play_resize(struct trial *trial);
bool play_step(struct trial *trial, struct error *error);
bool play_write_trace(struct trial *trial, FILE *file, struct error *error);

/* Opens the judge and shows it a whole run. Close the judge even if this fails. */
bool play_before_judge(struct trial *trial, struct judge *judge, struct error *error);
