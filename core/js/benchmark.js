// Sets each call of the package beside the same one on the raw module, whose rows and answers stay
// in its own memory. Run `./build`, and then `node benchmark.js [SIDE...]`.
// Each figure is the median of rounds that are taken by turns, on a cave of that side, with the index.
import process from "node:process";
import { handleOf } from "./dist/handle.js";
import { Mask } from "./dist/index.js";
import { DEFAULT_PLAN, NULL, view, wasm } from "./dist/module.js";

const [ROWS, BATCH, SMALL_BATCH, WARM_UP, ROUNDS] = [65536, 16384, 64, 4, 9];
const sides = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [512, 4096];

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

function copyIn(array) {
  const address = wasm.malloc(array.byteLength);
  view(array.constructor, address, array.length).set(array);
  return address;
}

function makeCave(side) {
  const mask = new Mask(side, side, { outside: "solid" });
  for (let discs = side ** 2 / 4000; discs > 0; discs--) {
    mask.fillDisc(side * random(), side * random(), 4 + 36 * random());
  }
  mask.buildIndex({ rays: true });
  return mask;
}

/** x, y, r, dx and dy of bodies whose centres are on free pixels. */
function drawBodies(mask) {
  const [x, y, r, dx, dy] = Array.from({ length: 5 }, () => new Float32Array(ROWS));
  for (let i = 0; i < ROWS; i++) {
    do [x[i], y[i]] = [mask.width * random(), mask.height * random()];
    while (mask.point(x[i], y[i]));
    [r[i], dx[i], dy[i]] = [4 + 12 * random(), 8 * random() - 4, 8 * random() - 4];
  }
  return [x, y, r, dx, dy];
}

/** The loop that a game would have: 20 samples from a table, on a byte a pixel. */
function plainRing(pixels, side) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) =>
    Float64Array.from({ length: 20 }, (_, k) => of((2 * Math.PI * k) / 20)),
  );
  return (x, y, r) => {
    for (let k = 0; k < 20; k++) {
      const column = Math.floor(x + r * cos[k]);
      const row = Math.floor(y + r * sin[k]);
      if (column < 0 || row < 0 || column >= side || row >= side) return true;
      if (pixels[row * side + column]) return true;
    }
    return false;
  };
}

/** The nanoseconds a row of each piece of work, which answers all the rows. */
function measure(works) {
  const times = works.map(() => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    works.forEach((work, k) => {
      const start = performance.now();
      work();
      if (round >= 0) times[k].push(((performance.now() - start) * 1e6) / ROWS);
    });
  }
  return times.map((values) => values.sort((a, b) => a - b)[ROUNDS >> 1]);
}

function report(side) {
  const mask = makeCave(side);
  const bodies = drawBodies(mask);
  const [x, y, r, dx, dy] = bodies;
  const scene = handleOf(mask, "Mask").address;
  const [plan, raw, index] = [DEFAULT_PLAN, wasm.scene_mask(scene), wasm.scene_index(scene, 0, 0)];
  const addresses = bodies.map(copyIn);
  const answers = copyIn(new Float32Array(2 * BATCH));

  // A single call and a batch, each through the package and on the raw module.
  const queries = {
    point: [
      (i) => mask.point(x[i], y[i]),
      (i) => wasm.hm_point_one(plan, raw, x[i], y[i], NULL),
      ([x, y]) => mask.point(x, y),
      ([x, y], count) => wasm.hm_point(plan, raw, count, x, y, answers),
    ],
    circle: [
      (i) => mask.circle(x[i], y[i], r[i]),
      (i) => wasm.hm_circle_one(plan, raw, index, x[i], y[i], r[i], NULL),
      ([x, y, r]) => mask.circle(x, y, r),
      ([x, y, r], count) => wasm.hm_circle(plan, raw, index, count, x, y, r, answers),
    ],
    distance: [
      (i) => mask.distance(x[i], y[i]),
      (i) => wasm.hm_distance_one(plan, raw, index, x[i], y[i], 0, NULL),
      ([x, y]) => mask.distance(x, y),
      ([x, y], count) => wasm.hm_distance(plan, raw, index, count, x, y, NULL, answers),
    ],
    ray: [
      (i) => mask.ray(x[i], y[i], dx[i], dy[i]),
      (i) => wasm.hm_ray_one(plan, raw, index, x[i], y[i], dx[i], dy[i], NULL),
      ([x, y, , dx, dy]) => mask.ray(x, y, dx, dy),
      ([x, y, , dx, dy], count) => wasm.hm_ray(plan, raw, index, count, x, y, dx, dy, answers),
    ],
    push: [
      (i) => mask.push(x[i], y[i], r[i]),
      // A struct is returned through a first argument.
      (i) => wasm.hm_push_one(answers, plan, raw, index, x[i], y[i], r[i], NULL),
      ([x, y, r]) => mask.push(x, y, r),
      ([x, y, r], count) =>
        wasm.hm_push(plan, raw, index, count, x, y, r, answers, answers + 4 * count),
    ],
  };

  const oneByOne = (ask) => () => {
    for (let i = 0; i < ROWS; i++) ask(i);
  };
  const inBatches = (count, ask, columnsFrom) => {
    const batches = Array.from({ length: ROWS / count }, (_, k) => columnsFrom(k * count, count));
    return () => batches.forEach((columns) => ask(columns, count));
  };
  const arrays = (first, count) => bodies.map((column) => column.subarray(first, first + count));
  const pointers = (first) => addresses.map((address) => address + 4 * first);
  const pair = (ours, theirs) => `${ours.toFixed(1)} ns, ${(ours / theirs).toFixed(2)}×`;

  for (const [name, [one, rawOne, batch, rawBatch]] of Object.entries(queries)) {
    const cells = [
      [oneByOne(one), oneByOne(rawOne)],
      ...[SMALL_BATCH, BATCH].map((count) => [
        inBatches(count, batch, arrays),
        inBatches(count, rawBatch, pointers),
      ]),
    ].map((works) => pair(...measure(works)));
    console.log(`| ${side}² | ${name} | ${cells.join(" | ")} |`);
  }

  const ring = plainRing(mask.toArray(), side);
  const hits = new Uint8Array(ROWS);
  const [plain, exact, sampled] = measure([
    () => {
      for (let i = 0; i < ROWS; i++) hits[i] = ring(x[i], y[i], r[i]);
    },
    inBatches(BATCH, ([x, y, r]) => mask.circle(x, y, r), arrays),
    inBatches(BATCH, ([x, y, r]) => mask.circle(x, y, r, { method: "ring" }), arrays),
  ]);
  const times = (ours) => `${(plain / ours).toFixed(1)}×`;
  return `${side}²: a plain ring takes ${plain.toFixed(1)} ns, which is ${times(exact)} a batch of exact circles and ${times(sampled)} one of rings.`;
}

console.log("The time for a row, and its ratio to the raw module's.\n");
console.log(`| map | query | single calls | batches of ${SMALL_BATCH} | batches of ${BATCH} |`);
console.log("|---|---|--:|--:|--:|");
console.log(["", ...sides.map(report)].join("\n"));
