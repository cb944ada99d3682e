// Each query gives the right answer: those in data/answers, or ones that are worked out here.
import * as hitmask from "hitmask";
import { QUERIES, assert, columnsFor, drawn, partsOf } from "./harness.js";
import { readBytes, readText, scatter, seeded, test } from "./harness.js";

const { Agents, Flow, Grid, Mask, NO_PIXEL, Polygon } = hitmask;
const BOX = [
  [-10, -6],
  [10, -6],
  [10, 6],
  [-10, 6],
];

async function readTable(path, separator) {
  const lines = (await readText(`answers/${path}`)).trimEnd().split("\n");
  return lines.map((line) => line.split(separator));
}

async function readMap(name, options) {
  const lines = (await readText(`answers/${name}`)).trimEnd().split("\n");
  if (name.endsWith(".map"))
    return drawn(
      lines
        .slice(4)
        .join("/")
        .replace(/[@OTW]/g, "#"),
      options,
    );
  const [width, height] = lines[1].split(" ").map(Number);
  const bits = (await readBytes(`answers/${name}`)).subarray((-width * height) / 8);
  const pixels = new Uint8Array(width * height).map((_, i) => (bits[i >> 3] << (i & 7)) & 128);
  return new Mask(width, height, { ...options, pixels });
}

/** The program's flags, as options. */
function optionsOf(words) {
  const options = {};
  for (const flag of ` ${words.join(" ")}`.split(" --").slice(1)) {
    const [name, value = "true"] = flag.split(" ");
    if (name === "target") (options.targets ??= []).push(JSON.parse(`[${value}]`));
    else options[name] = /^[a-z{]/.test(value) && value !== "true" ? value : JSON.parse(value);
  }
  return options;
}

const camelCase = (kind) => kind.replace(/-(.)/, (_, letter) => letter.toUpperCase());
const transposed = (rows) => rows[0]?.map((_, k) => rows.map((row) => row[k])) ?? [];
const asked = new Set();

/** What `hitmask query KIND` would print, as rows. */
function query(mask, kind, columns, { footprint = BOX, points, sprite, beams, ...options }) {
  const name = camelCase(kind);
  asked.add(name);
  if (name === "contacts")
    return transposed(partsOf(hitmask.contacts(...columns)).map((a) => [...a])).sort();
  const first = sprite ? [mask] : QUERIES[name]?.before ? [points ?? footprint] : [];
  const answer = (hitmask[name] ?? mask[name]).call(
    mask,
    ...first,
    ...columns,
    ...(beams ? [beams] : []),
    options,
  );
  if (beams) return columns[0].map((_, i) => [...answer.subarray(i * beams, (i + 1) * beams)]);
  return transposed(partsOf(answer).map((part) => [...part]));
}

/** The trace of `hitmask run agents`, as rows. */
function runAgents(mask, [x, y], { policy, ticks, targets = [], exclusive, ...options }) {
  const grid = new Grid(mask, options);
  const agents = new Agents(grid, x, y, { exclusive });
  const trace = transposed([x, y]);
  for (let tick = 0; tick < ticks; tick++) {
    if (policy === "chase") agents.chase(new Flow(grid, ...transposed(targets)));
    else agents.step(policy);
    trace.push(...transposed([[...agents.x], [...agents.y]]));
  }
  return trace;
}

function assertRows(rows, expected) {
  assert.lengthOf(rows, expected.length);
  expected.forEach((cells, i) =>
    cells.forEach((cell, k) => {
      if (cell === "") assert.isNaN(rows[i][k], `row ${i}`);
      else assert.closeTo(rows[i][k], Number(cell), 0.011, `row ${i}`);
    }),
  );
}

for (const [file, map, command] of (await readTable("INDEX.tsv", "\t")).slice(1)) {
  test(file, async () => {
    const [kind, ...words] = command.split(" ");
    const { outside, ...options } = optionsOf(words);
    const [names, ...rows] = await readTable(file, ",");
    const inputs = names.indexOf("expected");
    const columns = transposed(rows.map((row) => row.slice(0, inputs).map(Number)));
    const mask = await readMap(map, { outside, autoIndex: false });
    const expected = rows.map((row) => row.slice(inputs));
    assertRows(query(mask, kind, columns, options), expected);
    mask.buildIndex({ rays: true });
    assertRows(query(mask, kind, columns, options), expected);
  });
}

// Left out are the cases that are about how the program reads its files.
const ABOUT_FILES = /no header|doubled|free value|ambiguous|ragged|a word|end on its first/;

for (const [what, map, command, input, expected] of (await readTable("edges.tsv", "\t")).slice(1)) {
  if (ABOUT_FILES.test(what)) continue;
  test(what, () => {
    const [verb, kind, ...words] = command.split(" ");
    const { outside, ...options } = optionsOf(words);
    const cellsOf = (text) => text.split(";").map((row) => row.split(","));
    const columns = transposed(
      cellsOf(input)
        .slice(1)
        .map((row) => row.map(Number)),
    );
    const mask = drawn(map, { outside });
    const run = () =>
      verb === "run" ? runAgents(mask, columns, options) : query(mask, kind, columns, options);
    if (expected === "refused") assert.throws(run, /must|limit|direction|blocked/);
    else assertRows(run(), cellsOf(expected));
  });
}

const WALL = new Mask(30, 20);
WALL.fillBox(20, 0, 10, 20);

/** The queries that data/answers may lack. */
const WORKED_OUT = {
  rayHit() {
    const hit = { distance: 5, pixelX: 20, pixelY: 4, nx: -1, ny: 0 };
    assert.deepEqual(WALL.rayHit(15, 4.5, 1, 0), hit);
    const miss = { distance: Infinity, pixelX: NO_PIXEL, pixelY: NO_PIXEL, nx: 0, ny: 0 };
    assert.deepEqual(WALL.rayHit(15, 4.5, -1, 0), miss);
  },
  walk() {
    const steps = drawn("....../....../....../...###/...###/######");
    assert.deepEqual(steps.walk(0, 4, 1, 1, 4, 0), { x: 4, y: 2, nx: 0, ny: -1 });
    assert.deepEqual(steps.walk(0, 4, 1, 1, 4, 0, { climb: 1 }), { x: 2, y: 4, nx: -1, ny: -1 });
    const platforms = drawn("....../....../###.../....../....../......");
    assert.equal(steps.walk(0, 0, 1, 1, 0, 9, { platforms }).y, 1);
    assert.equal(steps.walk(0, 4, 1, 1, 0, -4, { platforms }).y, 0);
  },
  footprint() {
    const spots = [{ x: 3, y: 0 }];
    assert.deepEqual([...WALL.footprint(spots, 18, 5, [0, 3], { method: "points" })], [1, 0]);
    assert.isFalse(WALL.footprint([[1, 0]], 18, 5, 0, { method: "points" }));
    assert.isTrue(WALL.footprint(new Polygon(BOX), 12, 10, 0, { method: "points" }));
  },
  footprintDistance() {
    assert.closeTo(WALL.footprintDistance(BOX, 5, 10, 0), 5, 1e-4);
    assert.closeTo(WALL.footprintDistance(BOX, 5, 10, Math.PI / 2), 9, 1e-4);
    assert.equal(WALL.footprintDistance(BOX, 5, 10, 0, { reach: 2 }), 2);
  },
  motion() {
    assert.deepEqual([...WALL.motion(BOX, 0, 10, 0, [9, 60], 10, 0)], [0, 1]);
    assert.isFalse(WALL.motion(BOX, 0, 10, 0, 60, 10, 0, { method: "substep", step: 100 }));
  },
};
for (const [name, body] of Object.entries(WORKED_OUT)) test(`${name}, worked out`, body);

test("every query has had known answers", () => {
  const all = [...Object.keys(QUERIES), "circlePair", "boxPair", "contacts"];
  assert.includeMembers([...asked, ...Object.keys(WORKED_OUT)], all);
});

test("the parts of answers have their names", () => {
  assert.deepEqual(WALL.nearest(15, 4.5), { distance: 5, x: 20, y: 4.5 });
  assert.deepEqual(WALL.signed(22, 10), { distance: -2, gx: -1, gy: 0 });
  assert.deepEqual(WALL.bounds, { x: 20, y: 0, width: 10, height: 20 });
});

test("exact distances have no cap, and sampled ones reach 50 pixels", () => {
  assert.equal(WALL.distance(-1e5, 2), 100020);
  assert.equal(WALL.ray(0, 2, -1, 0, { reach: Infinity }), Infinity);
  assert.equal(WALL.ray(0, 2, -1, 0, { method: "march" }), 50);
  assert.isBelow(WALL.ray(0, 2, -1, 0, { reach: 1e-60 }), 1e-40);
  for (let round = 0; round < 2; round++) {
    for (let reach = 1; reach < 99; reach++) assert.equal(WALL.ray(0, 2, -1, 0, { reach }), reach);
  }
});

test("the distance field is the distance at each centre", () => {
  const mask = scatter();
  const x = new Float32Array(200 * 150).map((_, i) => (i % 200) + 0.5);
  const y = x.map((_, i) => Math.floor(i / 200) + 0.5);
  assert.deepEqual(mask.distanceField(), mask.distance(x, y));
  const out = new Float32Array(x.length);
  assert.strictEqual(mask.distanceField({ signed: true, out }), out);
  assert.deepEqual(out, mask.signed(x, y).distance);
});

test("contacts are the pairs that circlePair calls hits", () => {
  const [x, y, r] = columnsFor("circle", 400);
  const pairs = [...x.keys()].flatMap((i) =>
    [...hitmask.circlePair(x[i], y[i], r[i], x, y, r)].flatMap((hit, j) =>
      hit && i < j ? [`${i},${j}`] : [],
    ),
  );
  const { i, j } = hitmask.contacts(x, y, r);
  assert.deepEqual([...i].map((_, k) => `${i[k]},${j[k]}`).sort(), pairs.sort());
  assert.lengthOf(hitmask.contacts(new Float32Array(300), 0, 1).i, (300 * 299) / 2);
  assert.lengthOf(hitmask.contacts([], [], 1).j, 0);
});

test("pictures are read by alpha, or else by luma", () => {
  const picture = (...bytes) => ({ width: 3, height: 1, data: Uint8ClampedArray.from(bytes) });
  const read = (image, options) => [...Mask.fromImageData(image, options).toArray()];
  const opaque = picture(127, 128, 128, 255, 128, 128, 128, 255, 0, 255, 0, 255);
  assert.deepEqual(read(opaque), [1, 0, 0]);
  assert.deepEqual(read(opaque, { solid: "light" }), [0, 1, 1]);
  assert.deepEqual(read(opaque, { threshold: 150 }), [1, 1, 1]);
  assert.deepEqual(read(opaque, { threshold: 149 }), [1, 1, 0]);
  const cutOut = picture(0, 0, 0, 127, 255, 255, 255, 128, 0, 0, 0, 255);
  assert.deepEqual(read(cutOut), [0, 1, 1]);
  assert.deepEqual(read(cutOut, { solid: "dark" }), [1, 0, 1]);
  assert.isTrue(Mask.fromImageData(cutOut, { outside: "solid" }).point(-1, 0));
});

test("any value but 0 is solid, in any kind of array", () => {
  const random = seeded(3);
  const values = Array.from(
    { length: 70 * 3 },
    () => [0, 0, 256, -1, 0.5][Math.floor(5 * random())],
  );
  for (const pixels of [values, Float64Array.from(values), values.map(Boolean)]) {
    assert.deepEqual(new Mask(70, 3, { pixels }).toArray(), Uint8Array.from(values, Boolean));
  }
});
