import { real, whole, wrongType } from "./checks.js";
import { Resource, handleOf, type Recipe } from "./handle.js";
import * as HM from "./header.js";
import { call, create, wasm } from "./module.js";
import type { Extras } from "./rows.js";

/** Points, each as [x, y] or { x, y }. */
export type Corners = readonly (readonly number[] | { readonly x: number; readonly y: number })[];

/** At least `least` corners, within ±`limit`, as an array of x and an array of y. */
export function splitCorners(corners: Corners, least: number, limit: number): Float32Array[] {
  if (!Array.isArray(corners)) throw wrongType("corners", "an array of points", corners);
  const count = whole("the count of corners", corners.length, least);
  const axes = [new Float32Array(count), new Float32Array(count)];
  for (let i = 0; i < count; i++) {
    const corner = corners[i];
    const [x, y] = corner?.length === 2 ? corner : [corner?.x, corner?.y];
    axes[0][i] = real(`x of corner ${i}`, x, -limit, limit);
    axes[1][i] = real(`y of corner ${i}`, y, -limit, limit);
  }
  return axes;
}

function bodyCorners(corners: Corners, least: number): Float32Array[] {
  const axes = splitCorners(corners, least, HM.MAX_SIDE);
  whole("the count of corners", axes[0].length, least, HM.MAX_CORNERS);
  return axes;
}

export const POLYGON_CAUSES = {
  [HM.BAD_ARGUMENT]: "a polygon's edges must not cross or touch, so do not repeat its first corner",
};

function recipe([x, y]: Float32Array[]): Recipe {
  return {
    kind: "Polygon",
    open: () =>
      create((result) => call(wasm.hm_polygon_create, x.length, x, y, result), POLYGON_CAUSES),
    close: wasm.hm_polygon_destroy,
    size: wasm.polygon_memory,
  };
}

/**
 * A body's outline around its own origin, checked and prepared once. It has 3 to 64 corners, and
 * need not be convex.
 */
export class Polygon extends Resource {
  readonly #axes: Float32Array[];

  constructor(corners: Corners) {
    const axes = bodyCorners(corners, 3);
    super(recipe(axes));
    this.#axes = axes;
  }

  get corners(): [x: number, y: number][] {
    return Array.from(this.#axes[0], (x, i) => [x, this.#axes[1][i]]);
  }
}

/** What a query needs of a body: a prepared polygon, or else its corners. */
export function bodyOf(body: Polygon | Corners, asPoints: boolean): Extras {
  const corners = asPoints && body instanceof Polygon ? body.corners : body;
  if (!Array.isArray(corners)) return { other: handleOf(body, "Polygon", "polygon") };
  const lists = bodyCorners(corners, asPoints ? 1 : 3);
  return { lists, number: lists[0].length };
}
