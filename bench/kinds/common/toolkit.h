/* What a kind's file builds on. */
#pragma once

#include "engines/classic/bodies.h"
#include "engines/classic/classic.h"
#include "engines/library.h"
#include "engines/plain.h"
#include "kinds/common/generate.h"
#include "kinds/common/hostile.h"
#include "kinds/common/rounding.h"
#include "kinds/common/sketch.h"
