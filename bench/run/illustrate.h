/* Chooses the rows that the page illustrates, and does their work again to draw it. A result file
 * may come from anyone and from long ago, so this loads no plug-in, waits on no pipe, and checks
 * that it gets what was measured. */
#pragma once

#include "model/illustration.h"
#include "results/results.h"

/* A scratch list, with one for each panel that has an error to show, or for each of its series if
 * it grows. The results must be ranked. Where a map is gone or has changed, its illustration says
 * so. */
struct illustrations illustrate_results(const struct results *results);
