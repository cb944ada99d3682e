/* Does results' work again, to draw it. A result file may come from anyone and from long ago, so
 * this loads no plug-in, waits on no pipe, and checks that it gets what was measured. */
#pragma once

#include "results/illustration.h"

/* Where a map is gone or has changed, its illustration says so, and that is no failure. */
void replay_illustrations(struct illustrations *illustrations);
