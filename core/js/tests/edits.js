// Edits draw what they should, and the index follows them.
import { InvalidRowError, Mask } from "hitmask";
import { ask, assert, columnsFor, drawn, scatter, test, thrown } from "./harness.js";

const assertDrawn = (mask, text) => assert.deepEqual(mask.toArray(), drawn(text).toArray());

test("each edit draws its shape", () => {
  const mask = new Mask(5, 3);
  mask.fillBox(-9, 1, 12, 99);
  assertDrawn(mask, "...../###../###..");
  mask.fillPixel([0, 2], 1, false);
  assertDrawn(mask, "...../.#.../###..");
  const saved = mask.copy();
  mask.fillDisc(4.5, 0.5, 1);
  assertDrawn(mask, "...##/.#..#/###..");
  mask.fillPolygon(
    [
      [0, 0],
      [5, 0],
      [5, 2.9],
    ],
    false,
  );
  assertDrawn(mask, "...../.#.../###..");
  mask.fillMask(drawn("#./.#"), [2, 3], 0);
  assertDrawn(mask, "..##./.#.##/###..");
  mask.copyBox(saved, 3, 0, 2, 3);
  assertDrawn(mask, "..#../.#.../###..");
  mask.copyBox(mask, 3, 0, 2, 3, { at: { x: 2, y: 0 } });
  assertDrawn(mask, "..#.#/.#.#./#####");
  mask.fillMask(mask, 1, 0, false);
  assertDrawn(mask, "..#.#/.#.#./#....");
  assert.deepEqual([...mask.toArray({ x: -1, y: 2, width: 2, height: 2 })], [0, 1, 0, 0]);
});

test("an invalid row of an edit is named, and the others are drawn", () => {
  const mask = new Mask(3, 1);
  const error = thrown(() => mask.fillBox([0, 1, 2], 0, [1, -1, 1], 1));
  assert.instanceOf(error, InvalidRowError);
  assert.equal(error.message, "row 1: width = -1 must not be negative");
  assertDrawn(mask, "#.#");
});

const EDITS = [
  (mask) => mask.fillPixel(50, 50),
  (mask) => mask.fillBox(100, 20, 30, 4),
  (mask) => mask.fillDisc(60, 100, 25, false),
  (mask) =>
    mask.fillPolygon([
      [10, 10],
      [40, 15],
      [20, 50],
    ]),
  (mask) => mask.fillMask(drawn("##/##"), 150, 120),
  (mask) => mask.copyBox(scatter(), 0, 0, 200, 100),
  (mask) => thrown(() => mask.fillDisc([150, NaN], 70, 9)),
];

test("the index follows every kind of edit", () => {
  const [plain, lazy, built] = [false, true, false].map((autoIndex) => scatter({ autoIndex }));
  for (const edit of EDITS) {
    built.buildIndex({ rays: true });
    [plain, lazy, built].forEach(edit);
    for (const [name, rows] of [
      ["circle", 1],
      ["ray", 5],
      ["nearest", 4000],
      ["ray", 20000],
    ]) {
      const columns = columnsFor(name, rows);
      const expected = ask(plain, name, columns);
      for (const mask of [lazy, built]) assert.deepEqual(ask(mask, name, columns), expected);
    }
  }
  assert.equal(plain.byteLength, scatter().byteLength);
  assert.equal(lazy.byteLength, built.byteLength);
  assert.isAbove(built.byteLength, plain.byteLength + 3 * 200 * 150);
});

test("an index is not built before it pays", () => {
  const mask = new Mask(2000, 2000);
  const before = mask.byteLength;
  mask.circle(...columnsFor("circle", 1000));
  assert.equal(mask.byteLength, before);
});
