// A mistake gets an error that names it, and leaves the module sound.
import { Agents, Crowd, Flow, Grid, HitmaskError, InvalidRowError, LimitError } from "hitmask";
import { Mask, Polygon, UnsupportedError, boxPair, circlePair, contacts } from "hitmask";
import { QUERIES, ask, assert, columnsFor, scatter, seeded, test } from "./harness.js";

const mask = new Mask(9, 9);
const grid = new Grid(mask);
const floats = (length) => new Float32Array(length);

const MISTAKES = [
  [TypeError, 'x must be a number or numbers, not "3"', () => mask.point("3", 3)],
  [TypeError, "r must", () => mask.circle(3, 3)],
  [TypeError, "y must", () => mask.point(3, null)],
  [TypeError, "x must", () => mask.point(true, 3)],
  [TypeError, "x must", () => mask.point(new BigInt64Array(2), 3)],
  [TypeError, "x must", () => mask.point(new DataView(new ArrayBuffer(8)), 3)],
  [TypeError, "x[1] must", () => mask.point([1, "2"], 3)],
  [TypeError, "r must", () => mask.distance(1, 1, null)],
  [TypeError, "options must", () => mask.point(3, 3, 1)],
  [TypeError, 'no option "raech"', () => mask.ray(0, 0, 1, 0, { raech: 5 })],
  [TypeError, "reach must", () => mask.ray(0, 0, 1, 0, { reach: "5" })],
  [TypeError, "samples must", () => mask.circle(0, 0, 1, { samples: 2.5 })],
  [TypeError, "out must be a Uint8Array", () => mask.point([1], 1, { out: floats(1) })],
  [TypeError, 'no option "z"', () => mask.push([1], 1, 1, { out: { z: floats(1) } })],
  [TypeError, "x must be a 32-bit integer, not 0.5", () => mask.fillBox(0.5, 0, 1, 1)],
  [TypeError, "x[0] must", () => mask.fillPixel([2 ** 32], 0)],
  [TypeError, "solid must", () => mask.fillPixel(0, 0, "free")],
  [TypeError, "sprite must be a Mask, not Grid", () => mask.overlap(grid, 0, 0)],
  [TypeError, "this must be a Mask", () => mask.circle.call(grid, 0, 0, 1)],
  [TypeError, "polygon must", () => mask.footprint(mask, 0, 0, 0)],
  [TypeError, "y of corner 2", () => new Polygon([[0, 0], [1, 0], { x: 1 }])],
  [TypeError, "fov", () => mask.scan(0, 0, 0, [0], { fov: 1 })],
  [TypeError, "width must", () => new Mask("9", 9)],
  [TypeError, "outside must", () => new Mask(9, 9, { outside: true })],
  [TypeError, "rows[0] must", () => Mask.fromRows(["0110"])],
  [TypeError, "image must", () => Mask.fromImageData({ width: 1, height: 1 })],
  [TypeError, "direction must", () => new Crowd(grid, 1, { policy: "chosen" }).step()],
  [RangeError, "y has 3 elements, and must have 2", () => mask.point([1, 2], floats(3))],
  [RangeError, "out has 1", () => mask.distance([1, 2], 1, { out: floats(1) })],
  [RangeError, "out has 80", () => mask.distanceField({ out: floats(80) })],
  [RangeError, "pixels has 8", () => new Mask(3, 3, { pixels: new Uint8Array(8) })],
  [RangeError, "rows[1] has 1", () => Mask.fromRows([[0, 1], [0]])],
  [
    RangeError,
    "data has 4",
    () => Mask.fromImageData({ width: 2, height: 1, data: new Uint8Array(4) }),
  ],
  [RangeError, "costs has 2", () => grid.setCosts([1, 1])],
  [RangeError, "costs[0]", () => grid.setCosts(floats(81))],
  [RangeError, "reach must", () => mask.ray(0, 0, 1, 0, { reach: 0 })],
  [RangeError, "platforms must", () => mask.walk(0, 0, 1, 1, 0, 0, { platforms: new Mask(2, 2) })],
  [RangeError, "beam's angle", () => mask.scan(0, 0, 0, [NaN])],
  [RangeError, "another grid", () => new Agents(grid, 0, 0).chase(new Flow(new Grid(mask)))],
  [LimitError, "width must", () => new Mask(40000, 1)],
  [LimitError, "over the limit", () => new Mask(32768, 32768)],
  [LimitError, "beams must", () => mask.scan(0, 0, 0, 8193)],
  [LimitError, "reach must", () => mask.ray(0, 0, 1, 0, { method: "march", reach: Infinity })],
  [
    LimitError,
    "samples × reach",
    () => mask.distance(0, 0, { method: "march", samples: 4096, reach: 9999 }),
  ],
  [LimitError, "cells must", () => new Crowd(grid, 4).windows(16384)],
  [UnsupportedError, '"exact" or "ring"', () => mask.circle(0, 0, 1, { method: "march" })],
  [InvalidRowError, "r = -2 must not be negative", () => mask.circle(0, 0, -2)],
  [InvalidRowError, "row 1: dx = 0 makes the direction", () => mask.ray(0, 0, [1, 0], 0)],
  [InvalidRowError, "row 1: x = Infinity", () => contacts([0, Infinity], 0, 1)],
  [InvalidRowError, "height2 = -1", () => boxPair(0, 0, 1, 1, 0, 0, 1, -1)],
];
for (const [Kind, words, mistake] of MISTAKES) {
  test(`refused: ${mistake}`, () => assert.throws(mistake, Kind, words));
}

test("an array whose buffer has gone to a worker is refused", () => {
  const agents = new Agents(grid, [1, 2], 1);
  structuredClone(agents.x, { transfer: [agents.x.buffer] });
  assert.throws(() => agents.step(), RangeError, "x has 0");
});

test("a mask that is disposed of during a call is not read", () => {
  const doomed = new Mask(9, 9);
  const options = {
    get reach() {
      doomed.dispose();
      return 5;
    },
  };
  assert.throws(() => doomed.ray(0, 0, 1, 0, options), TypeError, "disposed");
});

test("no mixture of arguments traps, or spoils another mask", () => {
  const witness = scatter();
  const answers = () =>
    Object.keys(QUERIES).map((name) => ask(witness, name, columnsFor(name, 99)));
  const expected = answers();

  const level = new Mask(20, 20);
  const cells = new Grid(level, { directions: 8 });
  const subjects = [
    level,
    cells,
    new Flow(cells),
    new Agents(cells, [1, 2], 3, { exclusive: true }),
    ...["seek", "chase", "chosen"].map((policy) => new Crowd(cells, 2, { policy })),
  ];
  const calls = subjects.flatMap((subject) =>
    Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(subject)))
      .filter(([name, { value }]) => value && name !== "constructor")
      .map(([, { value }]) => value.bind(subject)),
  );
  calls.push(contacts, circlePair, boxPair, (...values) => new Polygon(...values));
  const numbers = [
    0,
    1,
    3,
    7,
    -1,
    0.5,
    2 ** 24,
    2 ** 31 - 1,
    -(2 ** 31),
    NaN,
    [1, 2],
    Int32Array.of(5, -(2 ** 31)),
  ];
  const others = [
    ...subjects,
    undefined,
    null,
    "1",
    1n,
    {},
    [],
    floats(3),
    [
      [0, 0],
      [5, 0],
      [0, 5],
    ],
    false,
  ];
  const random = seeded(4);
  const pick = (list) => list[Math.floor(random() * list.length)];
  let accepted = 0;
  for (let round = 0; round < 10000; round++) {
    const values = Array.from({ length: 8 * random() }, () =>
      pick(random() < 0.85 ? numbers : others),
    );
    try {
      pick(calls)(...values);
      accepted++;
    } catch (error) {
      if (![TypeError, RangeError, HitmaskError].some((Kind) => error instanceof Kind)) throw error;
    }
  }
  assert.isAbove(accepted, 250);
  assert.deepEqual(answers(), expected);
});
