// Memory is freed without being asked, and nothing is freed too soon.
import { Agents, Crowd, Flow, Grid, Mask, Polygon, memoryUsage } from "hitmask";
import { assert, drawn, scatter, test } from "./harness.js";

const MIB = 2 ** 20;

/** Calls `make` until what it says it has made would overfill the module's memory by 256 MiB. */
async function assertBounded(make, pause) {
  const before = memoryUsage();
  for (let made = 0; made < before + 256 * MIB;) {
    made += make();
    if (pause) await pause();
  }
  assert.isBelow(memoryUsage(), before + 128 * MIB);
}

function makeLitter() {
  const flow = new Flow(new Grid(new Mask(512, 512)));
  return flow.byteLength + flow.grid.byteLength;
}

async function collect() {
  globalThis.gc();
  await new Promise((resolve) => setTimeout(resolve));
}

test("a loop that never pauses may make any number of masks", () =>
  assertBounded(() => new Mask(2048, 2048).byteLength));

test("or of grids and flows", () => assertBounded(makeLitter));

test("or of indexes", () =>
  assertBounded(() => {
    const mask = new Mask(1024, 1024);
    mask.buildIndex();
    return mask.byteLength;
  }));

const grid = new Grid(new Mask(256, 256));
const makeCrowd = () => new Crowd(grid, 3000);

test("crowds are freed once they are collected", () =>
  assertBounded(() => makeCrowd().byteLength, collect));

test("or disposed of", () =>
  assertBounded(() => {
    const crowd = makeCrowd();
    const bytes = crowd.byteLength;
    crowd.dispose();
    return bytes;
  }));

test("what lay idle meanwhile is as it was", () => {
  const cells = new Grid(drawn("..../.#../...."), { costs: Array(12).fill(3) });
  const flow = new Flow(cells, 3, 2);
  const body = new Polygon([
    [0, 0],
    [9, 0],
    [0, 9],
  ]);
  const [crowd, agents] = [
    new Crowd(new Grid(drawn("..")), 1),
    new Agents(cells, [0, 1], 0, { exclusive: true }),
  ];
  crowd.place(0, 0);
  const idle = scatter({ outside: "solid", autoIndex: false });
  idle.buildIndex({ rays: true });
  const look = () => [
    idle.toArray(),
    idle.byteLength,
    idle.point(-1, 0),
    flow.read(0, 0),
    idle.footprintDistance(body, 90, 90, 1),
    crowd.x[0],
  ];
  const expected = look();
  for (let round = 0; round < 2; round++) {
    for (let made = 0; made < 64 * MIB;) made += makeLitter();
    assert.deepEqual(look(), expected);
  }
  agents.chase(flow, { ticks: 9 });
  assert.sameMembers([...agents.x], [3, 2]);
});

test("an object keeps what it depends on", async () => {
  const flows = [0, 1].map(() => new Flow(new Grid(drawn(".#./...")), 2, 0));
  flows[0].grid.mask.dispose();
  flows[0].grid.dispose();
  flows[0].grid.dispose();
  assert.throws(() => flows[0].grid.isFree(0, 0), TypeError, "disposed");
  await collect();
  for (let made = 0; made < 64 * MIB;) made += makeLitter();
  for (const flow of flows) assert.equal(flow.read(0, 0).cost, 4);
});
