/* What a kind's file builds on. */
#pragma once

#include "engines/classic.h"
#include "engines/library.h"
#include "engines/plain.h"
#include "workloads/common/generate.h"
#include "workloads/common/hostile.h"
#include "workloads/common/rounding.h"
#include "workloads/kinds.h"
#include "workloads/queries/classic_bodies.h"
#include "workloads/queries/sketch.h"
