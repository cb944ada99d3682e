/* Another program's answers, from the columns beside the queries in a file, as an engine. */
#pragma once

#include "engines/session.h"
#include "model/case.h"

/* It answers the file's rows, as one batch. */
extern const hm_plugin recorded_engine;

/* Reads the answers in the case's input for a session of that engine, before it is prepared. */
bool recorded_read(const struct bench_case *work, const struct map *map, struct session *session,
                   struct error *error);
