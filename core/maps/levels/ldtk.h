#pragma once

#include "maps/levels/tree.h"

/* Whether a JSON document is an LDtk project, or one of its levels. */
bool is_ldtk(const json_t *root);

bool read_ldtk(struct reader *reader, const json_t *root);
