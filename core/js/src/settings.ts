// The options of queries.
import { known, real, whole, wrongType } from "./checks.js";
import { LimitError, UnsupportedError } from "./errors.js";
import { handleOf, type Handle } from "./handle.js";
import * as HM from "./header.js";
import type { Mask } from "./mask.js";
import { allocated, wasm } from "./module.js";

export interface Options {
  /**
   * Caps distances, and is the answer when nothing is found. By default an exact distance has no
   * cap and nothing found is Infinity, while sampled methods and `push` look 50 pixels far.
   */
  reach?: number;
  /** The directions of a ring or a march. Default 20. */
  samples?: number;
  /** The pixels between the samples of a march, a substep or an outline. Default 1. */
  step?: number;
  /** How many times a circle slides on along a wall; 0 stops it at the first. Default 4. */
  slides?: number;
  /** The highest step that a walking box takes, in pixels. Default 2. */
  climb?: number;
  /** A mask of the same size, whose upper faces are ground and which stops nothing else. */
  platforms?: Mask;
  /** The angle over which a count of beams is spread. Default 3π/2. */
  fov?: number;
}

const METHODS = {
  exact: HM.METHOD_EXACT,
  bounds: HM.METHOD_BOUNDS,
  ring: HM.METHOD_RING,
  march: HM.METHOD_MARCH,
  substep: HM.METHOD_SUBSTEP,
  outline: HM.METHOD_OUTLINE,
  points: HM.METHOD_POINTS,
};

export type Method = keyof typeof METHODS;

/** Options that have been checked, as the library takes them. */
export interface Settings {
  method: number;
  samples: number;
  step: number;
  reach: number;
  slides: number;
  climb: number;
  platforms?: Handle;
  fov?: number;
  out: unknown;
}

function methodOf(method: unknown, methods: readonly Method[]): number {
  if (methods.includes(method as Method)) return METHODS[method as Method];
  const { message } = wrongType("method", `"${methods.join('" or "')}"`, method);
  throw new UnsupportedError(message);
}

function reachOf(reach: number, method: number): number {
  if (reach === Infinity && method === HM.METHOD_EXACT) return reach;
  if (real("reach", reach, 0, HM.MAX_REACH) === 0) throw new RangeError("reach must be above 0");
  return Math.max(reach, 2 ** -149); // a float that is not 0, which would mean the default
}

function stepOf(step: number): number {
  if (real("step", step, 0, Number.MAX_VALUE) < HM.MIN_STEP) {
    throw new LimitError(`step must be at least ${HM.MIN_STEP}, not ${step}`);
  }
  return Math.min(step, HM.MAX_COORDINATE);
}

/** Checks options, given the names and the methods that a query has. */
export function settingsOf(
  given: unknown,
  names: readonly string[],
  methods: readonly Method[],
): Settings {
  const options = known(given, names) as Options & { method?: Method; out?: unknown };
  const { reach, samples = 20, step = 1, slides = 4, climb = 2, platforms, fov, out } = options;
  const method = options.method === undefined ? HM.METHOD_EXACT : methodOf(options.method, methods);
  return {
    method,
    samples: whole("samples", samples, 1, HM.MAX_SAMPLES),
    step: stepOf(step),
    reach: reach === undefined ? HM.DEFAULT_REACH : reachOf(reach, method),
    slides: whole("slides", slides, 0, HM.MAX_SLIDES),
    climb: whole("climb", climb, 0, HM.MAX_CLIMB),
    platforms: platforms === undefined ? undefined : handleOf(platforms, "Mask", "platforms"),
    fov,
    out,
  };
}

/** A plan that lasts until the next is asked for. `points` counts those of the method "points". */
export function planFor(settings: Settings, points: number): number {
  const { method, samples, step, reach, slides, climb } = settings;
  return allocated(wasm.plan_for(method, samples, step, reach, slides, climb, points));
}

export const DEFAULTS = settingsOf({}, [], []);
