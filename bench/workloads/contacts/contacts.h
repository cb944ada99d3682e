/* The workload whose answer is every pair of circles in a batch that overlap. */
#pragma once

#include "engines/checker/check.h"
#include "model/result.h"
#include "workloads/kinds.h"

/* Generated batches are this many frames of one scene. */
#define LIST_FRAMES 16

enum contacts_metric { TRUE_PAIRS, MISSED_PAIRS, FALSE_PAIRS, WRONG_PAIRS };

extern const struct workload_checks contacts_checks;

/* Holds one sorted list against the exact one, which may be of more rows. */
void score_list(const struct batch *got, const struct batch *exact, struct score *score);
