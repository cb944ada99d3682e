// The table of queries. Their types follow from its rows.
import { column, real, spread, whole, type NumberArray, type Numbers } from "./checks.js";
import { handleOf } from "./handle.js";
import * as HM from "./header.js";
import type { Mask } from "./mask.js";
import { wasm } from "./module.js";
import { POLYGON_CAUSES, bodyOf, type Corners, type Polygon } from "./polygon.js";
import { COUNT, FLAG, FLOAT, INT, Query } from "./rows.js";
import type { BatchOptionsOf, Call, Extras, Kernel, Spec } from "./rows.js";
import type { Settings } from "./settings.js";

/** A method that takes the columns and then options. With a null `kind`, it is a function. */
export function query<const S extends Spec>(kernel: Kernel, spec: S, kind: string | null = "Mask") {
  const made = new Query(kernel, spec);
  const count = spec.columns.length;
  return function (this: unknown, ...values: unknown[]) {
    const subject = kind ? handleOf(this, kind) : null;
    if (values.length === count) return made.askPlainly(subject, values);
    return made.ask(subject, values, made.settings(values[count]));
  } as Call<S>;
}

/** A method of Mask that takes a shape ahead of the columns. */
function queryWith<const S extends Spec, Shape>(
  kernel: Kernel,
  extrasOf: (shape: Shape, settings: Settings) => Extras,
  spec: S,
) {
  const made = new Query(kernel, spec);
  const count = spec.columns.length;
  return function (this: unknown, shape: Shape, ...values: unknown[]) {
    const settings = made.settings(values[count]);
    return made.ask(handleOf(this, "Mask"), values, settings, extrasOf(shape, settings));
  } as Call<S, [shape: Shape]>;
}

/** Gives a class the methods in a table. */
export function addMethods({ prototype }: { prototype: object }, table: object): void {
  for (const [name, value] of Object.entries(table)) {
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

const withSprite = (sprite: Mask): Extras => ({ other: handleOf(sprite, "Mask", "sprite") });
const withBody = (body: Polygon | Corners, { method }: Settings): Extras =>
  bodyOf(body, method === HM.METHOD_POINTS);

// The labels are the names that an editor shows for the arguments.
type Name = string;
export const POINT: [x: Name, y: Name] = ["x", "y"];
export const CIRCLE: [...typeof POINT, r: Name] = [...POINT, "r"];
export const BOX: [...typeof POINT, width: Name, height: Name] = [...POINT, "width", "height"];
const POSE: [...typeof POINT, angle: Name] = [...POINT, "angle"];
const STEP: [dx: Name, dy: Name] = ["dx", "dy"];
const START: [x1: Name, y1: Name] = ["x1", "y1"];
const END: [x2: Name, y2: Name] = ["x2", "y2"];
const POSE_1: [...typeof START, angle1: Name] = [...START, "angle1"];
const POSE_2: [...typeof END, angle2: Name] = [...END, "angle2"];
const CIRCLE_1: [...typeof START, r1: Name] = [...START, "r1"];
const CIRCLE_2: [...typeof END, r2: Name] = [...END, "r2"];
const BOX_1: [...typeof START, width1: Name, height1: Name] = [...START, "width1", "height1"];
const BOX_2: [...typeof END, width2: Name, height2: Name] = [...END, "width2", "height2"];
const join = <A extends Name[], B extends Name[]>(a: A, b: B): [...A, ...B] => [...a, ...b];
const CIRCLES = join(CIRCLE_1, CIRCLE_2);
const BOXES = join(BOX_1, BOX_2);

export const VECTOR = (x = FLOAT, y = FLOAT) => ({ x, y });
const MOVE = (x = FLOAT, y = FLOAT, nx = FLOAT, ny = FLOAT) => ({ x, y, nx, ny });

const DISTANCE = {
  answer: FLOAT,
  methods: ["march"],
  options: ["reach", "samples", "step"],
  causes: { [HM.OVER_LIMIT]: `samples × reach / step is above the limit of ${HM.MAX_MARCH}` },
} as const;
const pointDistance = query(wasm.kernel_point_distance, { ...DISTANCE, columns: POINT });
const circleDistance = query(wasm.kernel_circle_distance, { ...DISTANCE, columns: CIRCLE });

/** A third argument is a radius, unless it is undefined or the options. */
function distance(this: unknown, ...values: unknown[]): unknown {
  const third = values[2];
  if (third === undefined && values.length > 3) values.splice(2, 1);
  const isOptions = typeof third === "object" && third && !("length" in third);
  const ask = third === undefined || isOptions ? pointDistance : circleDistance;
  return Reflect.apply(ask, this, values);
}

const SCAN = {
  columns: POSE,
  answer: FLOAT,
  methods: ["march"],
  options: ["reach", "step", "fov"],
  causes: { [HM.BAD_ARGUMENT]: `a beam's angle is not within ±${HM.MAX_COORDINATE}` },
} as const;
const scanQuery = new Query(wasm.kernel_scan, SCAN);

function beamAngles(beams: unknown, fov?: number): Float32Array {
  const given = column("beams", beams);
  if (typeof given !== "number") {
    if (fov !== undefined) throw new TypeError("fov goes with a count of beams, not their angles");
    return spread(Float32Array, "beams", given, whole("beams", given.length, 1, HM.MAX_BEAMS));
  }
  const angles = new Float32Array(whole("beams", given, 1, HM.MAX_BEAMS));
  const limit = HM.MAX_COORDINATE;
  const span = Math.fround(fov === undefined ? 1.5 * Math.PI : real("fov", fov, -limit, limit));
  for (let k = 0; k < given && given > 1; k++) angles[k] = span * (k / (given - 1) - 0.5);
  return angles;
}

function scan(
  this: unknown,
  x: Numbers,
  y: Numbers,
  angle: Numbers,
  beams: number | NumberArray,
  options?: BatchOptionsOf<typeof SCAN>,
): Float32Array {
  const settings = scanQuery.settings(options);
  const angles = beamAngles(beams, settings.fov);
  const extras = { number: angles.length, lists: [angles], isWide: true };
  return scanQuery.ask(handleOf(this, "Mask"), [x, y, angle], settings, extras) as Float32Array;
}

export const QUERIES = {
  /** Whether the point's pixel is solid. By "bounds", whether it is in or on the mask's bounds. */
  point: query(wasm.kernel_point, { columns: POINT, answer: FLAG, methods: ["bounds"] }),

  /** Whether the circle overlaps a wall; touching is no hit. "ring" only samples its rim. */
  circle: query(wasm.kernel_circle, {
    columns: CIRCLE,
    answer: FLAG,
    methods: ["ring"],
    options: ["samples"],
  }),

  /** How far the nearest wall is from the point, or from a circle's rim; 0 on or in a wall. */
  distance: distance as typeof pointDistance & typeof circleDistance,

  /** The distance to the nearest wall, and the closest solid point, which is NaN with no wall. */
  nearest: query(wasm.kernel_nearest, {
    columns: POINT,
    answer: (distance = FLOAT, x = FLOAT, y = FLOAT) => ({ distance, x, y }),
    options: ["reach"],
  }),

  /** The distance, or in a wall minus the depth, and the unit direction in which it grows. */
  signed: query(wasm.kernel_signed_distance, {
    columns: POINT,
    answer: (distance = FLOAT, gx = FLOAT, gy = FLOAT) => ({ distance, gx, gy }),
    options: ["reach"],
  }),

  /** The unit vector that a surface faces, smoothed over the solid pixels within r; or (0, 0). */
  normal: query(wasm.kernel_normal, {
    columns: CIRCLE,
    answer: VECTOR,
    maxRadius: HM.MAX_NORMAL_RADIUS,
  }),

  /** How far the ray goes before it enters a solid pixel. (dx, dy) may have any length but 0. */
  ray: query(wasm.kernel_ray, {
    columns: join(POINT, STEP),
    answer: FLOAT,
    methods: ["march"],
    options: ["reach", "step"],
    isAimed: true,
  }),

  /** `ray`, with the pixel that stopped it, or NO_PIXEL, and the normal of the edge that it met. */
  rayHit: query(wasm.kernel_ray_hit, {
    columns: join(POINT, STEP),
    answer: (distance = FLOAT, pixelX = INT, pixelY = INT, nx = FLOAT, ny = FLOAT) => ({
      distance,
      pixelX,
      pixelY,
      nx,
      ny,
    }),
    options: ["reach"],
    isAimed: true,
  }),

  /** Whether a wall BLOCKS the line between two points. */
  sight: query(wasm.kernel_sight, {
    columns: join(START, END),
    answer: FLAG,
    methods: ["march"],
    options: ["step"],
  }),

  /**
   * A lidar: `ray` along each beam of the first pose, then of the second, and so on. `beams` is
   * their angles from the pose's, or a count to spread over `fov`.
   */
  scan: scan as (...values: Parameters<typeof scan>) => Float32Array,

  /** How far the circle can move along (dx, dy) before it would hit; 0 if it hits already. */
  cast: query(wasm.kernel_cast, {
    columns: join(CIRCLE, STEP),
    answer: FLOAT,
    methods: ["substep"],
    options: ["reach", "step"],
    isAimed: true,
  }),

  /**
   * Moves a circle by (dx, dy), sliding along walls. It gives where the circle ends, and the normal
   * of the last wall that stopped it.
   */
  move: query(wasm.kernel_move, {
    columns: join(CIRCLE, STEP),
    answer: MOVE,
    options: ["reach", "slides"],
  }),

  /** A near place where the circle is free, perhaps beyond a thin wall; NaN if none is in reach. */
  push: query(wasm.kernel_push, { columns: CIRCLE, answer: VECTOR, options: ["reach"] }),

  /**
   * Moves an upright box by (dx, dy), sliding along walls. It gives where its top-left corner ends,
   * and which way a wall pushed back on each axis.
   */
  boxMove: query(wasm.kernel_box_move, { columns: join(BOX, STEP), answer: MOVE }),

  /** `boxMove` for a platformer's character, who follows the ground. ny is -1 if it ends standing. */
  walk: query(wasm.kernel_walk, {
    columns: join(BOX, STEP),
    answer: MOVE,
    options: ["climb", "platforms"],
    causes: { [HM.BAD_ARGUMENT]: "platforms must have the mask's size, and a free outside" },
  }),

  /**
   * Whether a polygon, turned by the angle and put at (x, y), overlaps a wall. "outline" only
   * samples its edges. "points" only tests its corners, which need not make a polygon.
   */
  footprint: queryWith(wasm.kernel_footprint, withBody, {
    columns: POSE,
    answer: FLAG,
    methods: ["outline", "points"],
    options: ["step"],
    causes: {
      ...POLYGON_CAUSES,
      [HM.OVER_LIMIT]: `the outline has more samples than the limit of ${HM.MAX_MARCH}`,
    },
  }),

  /** How far the nearest wall is from a polygon that is placed as in `footprint`. */
  footprintDistance: queryWith(wasm.kernel_footprint_distance, withBody, {
    columns: POSE,
    answer: FLOAT,
    options: ["reach"],
    causes: POLYGON_CAUSES,
  }),

  /** Whether a polygon hits a wall as it goes straight from one pose to another, turning evenly. */
  motion: queryWith(wasm.kernel_motion, withBody, {
    columns: join(POSE_1, POSE_2),
    answer: FLAG,
    methods: ["substep"],
    options: ["step"],
    causes: POLYGON_CAUSES,
  }),

  /**
   * How many solid pixels of a sprite, whose top-left pixel is put at (x, y), lie on solid pixels.
   * By "bounds", 1 if the two masks' bounds share a point, and else 0.
   */
  overlap: queryWith(wasm.kernel_overlap, withSprite, {
    columns: POINT,
    answer: COUNT,
    methods: ["bounds"],
  }),
};

/** Whether two circles overlap. Touching is no hit. */
export const circlePair = query(wasm.kernel_circle_pair, { columns: CIRCLES, answer: FLAG }, null);

/** Whether two upright boxes, each by its top-left corner, share a point. Touching is a hit. */
export const boxPair = query(wasm.kernel_box_pair, { columns: BOXES, answer: FLAG }, null);
