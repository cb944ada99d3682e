// However rows are given and answers taken, the answers are the same.
import { InvalidRowError, Mask } from "hitmask";
import { QUERIES, ask, assert, columnsFor, partsOf, scatter, test, thrown } from "./harness.js";

/** More than the module takes at once. */
const MANY = 20000;
const mask = scatter();

for (const name of Object.keys(QUERIES)) {
  test(`${name}: a row alone is a row of the batch`, () => {
    const columns = columnsFor(name, MANY);
    const parts = partsOf(ask(mask, name, columns));
    for (let i = 0; i < MANY; i += 97) {
      const row = partsOf(
        ask(
          mask,
          name,
          columns.map((column) => column[i]),
        ),
      );
      assert.deepEqual(
        row.map(Number),
        parts.map((part) => part[i]),
      );
    }
  });

  test(`${name}: any kind of array, and numbers among them`, () => {
    const columns = columnsFor(name, 50).map((column) => column.map(Math.ceil));
    columns[0].fill(77);
    columns.at(-1).fill(3);
    const kinds = [Array, Float64Array, Int16Array];
    const mixed = columns.map((column, k) => kinds[k % kinds.length].from(column));
    assert.deepEqual(ask(mask, name, [77, ...mixed.slice(1)]), ask(mask, name, columns));
    for (const part of partsOf(ask(mask, name, columnsFor(name, 0)))) assert.lengthOf(part, 0);
  });

  test(`${name}: an invalid row is named, and the others are answered`, () => {
    const columns = columnsFor(name, MANY);
    const expected = partsOf(ask(mask, name, columns));
    columns[1][MANY - 2] = columns[0][MANY - 1] = NaN;
    const error = thrown(() => ask(mask, name, columns));
    assert.instanceOf(error, InvalidRowError);
    assert.include(error, { row: MANY - 2, column: QUERIES[name].columns.split(" ")[1] });
    const row = columns.map((column) => column[MANY - 2]);
    assert.throws(() => ask(mask, name, row), InvalidRowError);
    const valid = (parts) => parts.map((part) => part.subarray(0, MANY - 2));
    assert.deepEqual(valid(partsOf(error.answers)), valid(expected));
  });
}

test("a scan's beams lie side by side, over many poses", () => {
  const [x, y] = columnsFor("point", 100);
  const ranges = mask.scan(x, y, 0, 361);
  for (const i of [0, 45, 99]) {
    assert.deepEqual(ranges.subarray(361 * i, 361 * (i + 1)), mask.scan(x[i], y[i], 0, 361));
  }
  assert.lengthOf(mask.scan([1, 2, 3], 1, 0, 8192), 3 * 8192);
});

test("out takes answers, even over the inputs", () => {
  const [x, y, ...others] = columnsFor("move", MANY);
  const expected = mask.move(x, y, ...others);
  const moved = mask.move(x, y, ...others, { out: { x, y } });
  assert.strictEqual(moved.x, x);
  assert.deepEqual(moved, expected);

  const shared = new Float32Array(MANY + 9);
  shared.set(x);
  const out = shared.subarray(9);
  assert.strictEqual(mask.distance(shared.subarray(0, MANY), y, { out }), out);
  assert.deepEqual(out, mask.distance(x, y));
});

test("answers outlast later calls, and the growth of memory", () => {
  const columns = columnsFor("nearest", 100);
  const [answer, expected] = [mask.nearest(...columns), structuredClone(mask.nearest(...columns))];
  mask.nearest(...columns.reverse());
  new Mask(8192, 8192).dispose();
  assert.deepEqual(answer, expected);
  assert.equal(answer.x.buffer.byteLength, answer.x.byteLength);
  assert.equal(mask.nearest(columns[1][0], columns[0][0]).x, expected.x[0]);
});
