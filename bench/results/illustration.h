/* The rows that the page illustrates. They are chosen here, and run/replay.h does their work again
 * to fill in the rest. */
#pragma once

#include "model/illustration.h"
#include "results/advice.h"

/* Of more maps than this, only those that decide a recommendation are drawn. */
#define MOST_MAPS_DRAWN 8

struct illustrations {
    struct illustration *items;
    size_t count;
};

/* One for each panel that has an error to show, or for each of its series if it grows. The
 * results must be ranked. */
struct illustrations illustrations_choose(const struct results *results);
void illustrations_free(struct illustrations *illustrations);
