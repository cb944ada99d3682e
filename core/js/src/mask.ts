import { arrayKind, checkLength, choice, flag, known, whole, wrongType } from "./checks.js";
import type { Numbers } from "./checks.js";
import { Resource, handleOf, type Handle, type Recipe } from "./handle.js";
import * as HM from "./header.js";
import { NULL, Written, call, check, create, wasm } from "./module.js";
import { areaOf, copyPixels, pixelsOfPicture } from "./pixels.js";
import type { Picture, PictureOptions, Pixels } from "./pixels.js";
import { splitCorners, type Corners } from "./polygon.js";
import { BOX, CIRCLE, POINT, QUERIES, addMethods } from "./queries.js";
import { Query } from "./rows.js";

export interface MaskOptions {
  /** What lies beyond the edges. Default "free". */
  outside?: "free" | "solid";
  /** Whether to build an index once it will pay. It changes no answer. Default true. */
  autoIndex?: boolean;
}

/** The pixels from (x, y) up to, but without, (x + width, y + height). */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** All that makes a mask. */
interface State extends Required<MaskOptions> {
  width: number;
  height: number;
  /** Its pixels while it is not in the module: as they were given, or as they were saved. */
  bytes?: Uint8Array;
  words?: Uint32Array;
  /** Set once `buildIndex` was called. */
  rays?: number;
}

function recipe(state: State): Recipe {
  const { width, height } = state;
  const outside = choice("outside", state.outside, { free: HM.FREE, solid: HM.SOLID });
  const autoIndex = flag("autoIndex", state.autoIndex);
  return {
    kind: "Mask",
    open() {
      const { bytes = NULL, words = NULL } = state;
      const scene = create((result) =>
        call(wasm.scene_create, width, height, outside, autoIndex, bytes, words, result),
      );
      state.bytes = state.words = undefined;
      // With no memory for the index, queries go on without it.
      if (state.rays !== undefined) wasm.scene_build_index(scene, state.rays);
      return scene;
    },
    save(scene) {
      state.words = new Uint32Array(Math.ceil(width / 32) * height);
      call(wasm.scene_save, scene, new Written(state.words));
    },
    close: wasm.scene_destroy,
    size: wasm.scene_memory,
  };
}

const EDIT = { answer: () => ({}), isWhole: true };
const FILL_BOX = new Query(wasm.kernel_fill_box, { ...EDIT, columns: BOX });
const FILL_DISC = new Query(wasm.kernel_fill_disc, { ...EDIT, columns: CIRCLE, isWhole: false });
const FILL_MASK = new Query(wasm.kernel_fill_mask, { ...EDIT, columns: POINT });
const COPY_BOX = new Query(wasm.kernel_copy_box, { ...EDIT, columns: [...BOX, "at.x", "at.y"] });

const fillOf = (solid: boolean) => (flag("solid", solid) ? HM.SOLID : HM.FREE);
const sceneOf = (mask: Mask) => handleOf(mask, "Mask").address;

type Queries = typeof QUERIES;
export interface Mask extends Queries {}

/**
 * A map of solid and free pixels, and every query on it. Units are pixels, y grows down, and angles
 * are in radians from +x toward +y.
 *
 * Queries and edits take numbers, or arrays of one length, among which a number stands for every
 * row. Numbers give numbers, and arrays give new typed arrays.
 */
export class Mask extends Resource {
  readonly #state: State;

  /** All its pixels are free, unless `pixels` gives them row by row. */
  constructor(width: number, height: number, options: MaskOptions & { pixels?: Pixels } = {}) {
    const area = areaOf(width, height);
    known(options, ["outside", "autoIndex", "pixels"]);
    const { outside = "free", autoIndex = true, pixels } = options;
    const state: State = { width, height, outside, autoIndex };
    if (pixels !== undefined) state.bytes = copyPixels("pixels", pixels, new Uint8Array(area));
    super(recipe(state));
    this.#state = state;
  }

  /** From an array of rows, top first, such as [[0, 0, 0], [1, 1, 0]]. */
  static fromRows(rows: readonly Pixels[], options: MaskOptions = {}): Mask {
    if (!Array.isArray(rows) || !rows[0]?.length) throw wrongType("rows", "an array of rows", rows);
    const [width, height] = [rows[0].length, rows.length];
    const pixels = new Uint8Array(areaOf(width, height));
    for (let y = 0; y < height; y++) {
      copyPixels(`rows[${y}]`, rows[y], pixels.subarray(y * width, (y + 1) * width));
    }
    return new this(width, height, { ...known(options, ["outside", "autoIndex"]), pixels });
  }

  /** From a canvas's `getImageData`. */
  static fromImageData(image: Picture, options: MaskOptions & PictureOptions = {}): Mask {
    const { outside, autoIndex } = known(options, ["outside", "autoIndex", "solid", "threshold"]);
    const pixels = pixelsOfPicture(image, options);
    return new this(image.width, image.height, { outside, autoIndex, pixels });
  }

  get width(): number {
    return this.#state.width;
  }

  get height(): number {
    return this.#state.height;
  }

  get outside(): "free" | "solid" {
    return this.#state.outside;
  }

  /** The tight box around the solid pixels; all zeros if there are none. */
  get bounds(): Box {
    const parts = new Int32Array(4);
    call(wasm.scene_bounds, sceneOf(this), new Written(parts));
    const [x, y, width, height] = parts;
    return { x, y, width, height };
  }

  /** A mask with the same pixels and options, which is edited apart from this one. */
  copy(): Mask {
    const { width, height, outside, autoIndex } = this.#state;
    const copy = new Mask(width, height, { outside, autoIndex });
    copy.copyBox(this, 0, 0, width, height);
    return copy;
  }

  /**
   * Builds or repairs the index now, so that no later query pauses to. It takes about 3 bytes a
   * pixel, and 1 more with the tables for rays, sight and scans.
   */
  buildIndex(options: { rays?: boolean } = {}): void {
    const { rays: given = false } = known(options, ["rays"]);
    const rays = flag("rays", given) || (this.#state.rays ?? 0);
    check(wasm.scene_build_index(sceneOf(this), rays));
    this.#state.rays = rays;
  }

  /** The mask or a box of it, row by row, with 1 for solid. Beyond its edges is its outside. */
  toArray(box: Box = { x: 0, y: 0, width: this.width, height: this.height }): Uint8Array {
    const { width, height } = box;
    const [x, y] = [whole("x", box.x), whole("y", box.y)];
    const bytes = new Uint8Array(areaOf(width, height, 0));
    check(call(wasm.scene_to_bytes, sceneOf(this), x, y, width, height, new Written(bytes)));
    return bytes;
  }

  /** `distance` at every pixel's centre, row by row. If `signed`, it is negative in walls. */
  distanceField(options: { signed?: boolean; out?: Float32Array } = {}): Float32Array {
    const area = this.#state.width * this.#state.height;
    const { signed = false, out = new Float32Array(area) } = known(options, ["signed", "out"]);
    if (arrayKind(out) !== "Float32Array") throw wrongType("out", "a Float32Array", out);
    checkLength("out", out, area);
    check(call(wasm.scene_distance_field, sceneOf(this), flag("signed", signed), new Written(out)));
    return out;
  }

  /** Makes pixels solid or free. Like every edit, it ignores what lies beyond the edges. */
  fillPixel(x: Numbers, y: Numbers, solid = true): void {
    this.#edit(FILL_BOX, [x, y, 1, 1], solid);
  }

  /** Fills boxes of whole pixels, each by its top-left corner. */
  fillBox(x: Numbers, y: Numbers, width: Numbers, height: Numbers, solid = true): void {
    this.#edit(FILL_BOX, [x, y, width, height], solid);
  }

  /** Fills the pixels whose centres lie within r of (x, y). */
  fillDisc(x: Numbers, y: Numbers, r: Numbers, solid = true): void {
    this.#edit(FILL_DISC, [x, y, r], solid);
  }

  /** Fills the pixels under the solid ones of `shape`, whose top-left corner is at (x, y). */
  fillMask(shape: Mask, x: Numbers, y: Numbers, solid = true): void {
    this.#edit(FILL_MASK, [x, y], solid, this.#source("shape", shape));
  }

  /** Fills the pixels whose centres lie inside a polygon, by the even-odd rule. */
  fillPolygon(corners: Corners, solid = true): void {
    const [x, y] = splitCorners(corners, 3, HM.MAX_COORDINATE);
    check(call(wasm.scene_fill_polygon, sceneOf(this), x.length, x, y, fillOf(solid)));
  }

  /**
   * Sets each pixel of a box to what `source` has there, when its top-left corner is `at` (0, 0).
   * So with a copy of the level as it was loaded, this undoes the edits in the box.
   */
  copyBox(
    source: Mask,
    x: Numbers,
    y: Numbers,
    width: Numbers,
    height: Numbers,
    options: { at?: { x: Numbers; y: Numbers } } = {},
  ): void {
    const { at = { x: 0, y: 0 } } = known(options, ["at"]);
    this.#edit(COPY_BOX, [x, y, width, height, at.x, at.y], true, this.#source("source", source));
  }

  #edit(edit: Query, values: Numbers[], solid: boolean, other?: Handle): void {
    edit.ask(handleOf(this, "Mask"), values, undefined, { other, number: fillOf(solid) });
  }

  /** A mask cannot be read while it is written, so it is drawn on itself from a copy. */
  #source(name: string, mask: Mask): Handle {
    return handleOf(mask === this ? this.copy() : mask, "Mask", name);
  }
}

addMethods(Mask, QUERIES);
