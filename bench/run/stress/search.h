/* Which crowd to try next, on the way to the largest that fits the budget. */
#ifndef RUN_STRESS_SEARCH_H
#define RUN_STRESS_SEARCH_H

#include "results/stress.h"

/* From the sizes that the series has so far; 0 when the search is over. `most` is the largest
 * crowd that may be tried.
 *
 * It goes by tens from 1,000 to 1,000,000, unless frames would take seconds, and on for as long as
 * they fit. Then it narrows the gap above the largest fit, until that is under a tenth. */
int search_next(const struct stress_series *series, int most);

#endif
