// What the tests need, in Node and in a browser alike. check-package runs them in an outside project.
import { Mask, Polygon } from "hitmask";

export { assert } from "chai";

export const inBrowser = "document" in globalThis;

const tests = [];
export const test = (name, body) => tests.push({ name, body });

/** Runs every test, and gives lines that end with their count. */
export async function runTests() {
  const failures = [];
  for (const { name, body } of tests) {
    try {
      await body();
    } catch (error) {
      failures.push(`FAILED ${name}: ${error.stack}`);
    }
  }
  return [...failures, `${tests.length - failures.length} passed, ${failures.length} failed`];
}

export async function readBytes(path) {
  const url = new URL(path, import.meta.url);
  if (!inBrowser) return (await import("node:fs")).readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`there is no ${path}`);
  return new Uint8Array(await response.arrayBuffer());
}

export const readText = async (path) => new TextDecoder().decode(await readBytes(path));

/** The error that a call throws. */
export function thrown(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error(`${call} threw nothing`);
}

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A mask from rows such as ".#/#.". */
export function drawn(text, options) {
  const rows = text.split("/").map((row) => [...row].map((pixel) => pixel === "#"));
  return Mask.fromRows(rows, options);
}

/** The same 200 × 150 pixels each time, with discs here and there. */
export function scatter(options) {
  const [mask, random] = [new Mask(200, 150, options), seeded(1)];
  for (let i = 0; i < 40; i++) mask.fillDisc(200 * random(), 150 * random(), 8 * random());
  return mask;
}

/** An answer's arrays or numbers, in order. */
export const partsOf = (answer) =>
  answer.constructor === Object ? Object.values(answer) : [answer];

const BODY = new Polygon([
  [-6, -4],
  [6, -4],
  [0, 5],
]);
const SPRITE = drawn("###./.###/#..#");

/** Each query of Mask: its columns, and the arguments before and after them. */
export const QUERIES = {
  point: { columns: "x y" },
  circle: { columns: "x y r" },
  distance: { columns: "x y r" },
  nearest: { columns: "x y" },
  signed: { columns: "x y" },
  normal: { columns: "x y r" },
  ray: { columns: "x y dx dy" },
  rayHit: { columns: "x y dx dy" },
  sight: { columns: "x1 y1 x2 y2" },
  scan: { columns: "x y angle", after: [1] },
  cast: { columns: "x y r dx dy" },
  move: { columns: "x y r dx dy" },
  push: { columns: "x y r" },
  boxMove: { columns: "x y width height dx dy" },
  walk: { columns: "x y width height dx dy" },
  footprint: { columns: "x y angle", before: [BODY] },
  footprintDistance: { columns: "x y angle", before: [BODY] },
  motion: { columns: "x1 y1 angle1 x2 y2 angle2", before: [BODY] },
  overlap: { columns: "x y", before: [SPRITE] },
};

export function columnsFor(name, rows) {
  const random = seeded(2);
  return QUERIES[name].columns.split(" ").map((column) => {
    const [least, span] = { x: [-5, 210], y: [-5, 160], d: [-9, 18] }[column[0]] ?? [0, 7];
    return Float32Array.from({ length: rows }, () => least + span * random());
  });
}

export function ask(mask, name, columns, options) {
  const { before = [], after = [] } = QUERIES[name];
  return mask[name](...before, ...columns, ...after, options);
}
