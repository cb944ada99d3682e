// Grids, flows, agents and crowds.
import { Agents, BlockedError, Crowd, Direction, Flow, Grid } from "hitmask";
import { InvalidRowError, LimitError, Mask, NO_PIXEL } from "hitmask";
import { assert, drawn, test, thrown } from "./harness.js";

const { RIGHT, LEFT, DOWN, UP, NONE } = Direction;
const open = (width, height, options) => new Grid(new Mask(width, height), options);

test("a grid's cells", () => {
  const grid = new Grid(drawn("..#../....."), { cell: 2, directions: 8 });
  assert.deepEqual([grid.width, grid.height, grid.cell, grid.directions], [3, 1, 2, 8]);
  assert.deepEqual([...grid.isFree([-1, 0, 1, 2], 0)], [0, 1, 0, 1]);
  assert.deepEqual(grid.toCells(4.5, -0.5), { x: 2, y: -1 });
  assert.isFalse(grid.isFree(grid.toCells(NaN, 0).x, 0));
  assert.deepEqual(grid.fromCells(2, 0), { x: 5, y: 1 });
  assert.deepEqual([...grid.unitVector([UP, DOWN, NONE, -1]).y], [-1, 1, 0, 0]);
  assert.throws(() => grid.move(0, 0, RIGHT), BlockedError);
  grid.mask.fillPixel(2, 0, false);
  assert.deepEqual(grid.move(0, 0, RIGHT), { x: 1, y: 0 });
});

test("a flow follows its targets, edits and costs", () => {
  const grid = open(3, 2);
  const flow = new Flow(grid);
  assert.deepEqual(flow.read(0, 0), { direction: NONE, cost: Infinity });
  flow.aim(2, 0);
  assert.deepEqual(flow.read(0, 0), { direction: RIGHT, cost: 2 });
  assert.throws(() => flow.aim(9, 0), BlockedError);
  grid.mask.fillPixel(1, 0);
  assert.deepEqual(flow.read(0, 0), { direction: DOWN, cost: 4 });
  grid.setCosts([1, 1, 1, 1, 7, 1]);
  assert.deepEqual([...flow.read([0, 2], 0).cost], [10, 0]);
  grid.setCosts(null);
  assert.equal(flow.read(0, 0).cost, 4);
});

test("agents' draws depend only on the seed, the number and the tick", () => {
  const grid = open(40, 40);
  const [all, last, other] = [
    new Agents(grid, [5, 20], 20, { seed: 7 }),
    new Agents(grid, 20, 20, { seed: 7n, firstAgent: 1 }),
    new Agents(grid, [5, 20], 20, { seed: 2n ** 63n + 7n }),
  ];
  for (let tick = 0; tick < 99; tick++) all.step("uniform");
  for (const agents of [last, other]) agents.step("uniform", { ticks: 99 });
  assert.deepEqual([last.x[0], last.y[0], last.tick], [all.x[1], all.y[1], 99]);
  assert.notDeepEqual([other.x, other.y], [all.x, all.y]);
});

test("agents are steered, kept out of reserved cells, and buried", () => {
  const grid = open(6, 2);
  const agents = new Agents(grid, 0, [0, 1], { exclusive: true });
  agents.reserve(3, 0);
  agents.steer(RIGHT, { ticks: 4 });
  assert.deepEqual([...agents.x], [2, 4]);
  agents.reserve([], []);
  agents.steer([RIGHT, 256 + RIGHT]);
  assert.deepEqual([...agents.x], [3, 4]);
  grid.mask.fillPixel(4, 1);
  const error = thrown(() => agents.steer(LEFT));
  assert.instanceOf(error, InvalidRowError);
  assert.deepEqual([error.row, ...agents.x], [1, 2, 4]);
  agents.x[1] = 2 ** 30;
  assert.throws(() => agents.step(), InvalidRowError);
  assert.throws(() => new Agents(grid, [0, 0], 0, { exclusive: true }), BlockedError);
});

test("a crowd gives way, arrives and leaves, round a wall that came later", () => {
  const grid = open(9, 3);
  const crowd = new Crowd(grid, 3, { routes: "lanes" });
  assert.equal(Crowd.byteLengthFor(grid, 3, { routes: "lanes" }), crowd.byteLength);
  crowd.place([0, 8], 0, { agents: [0, 2] });
  crowd.setGoals([8, NO_PIXEL, 0], 0);
  const start = crowd.x;
  grid.mask.fillBox(4, 0, 1, 2);
  const arrivals = [];
  for (let tick = 0; tick < 40; tick++) {
    crowd.step();
    for (const agent of crowd.arrived) arrivals.push([agent, crowd.x[agent], crowd.goals.x[agent]]);
    crowd.remove(crowd.arrived);
  }
  assert.sameDeepMembers(arrivals, [
    [0, 8, 8],
    [2, 0, 0],
  ]);
  assert.deepEqual([...start], [0, NO_PIXEL, 8]);
  assert.deepEqual([...crowd.cells.y, crowd.tick], [NO_PIXEL, NO_PIXEL, NO_PIXEL, 40]);
  crowd.reset();
  assert.equal(crowd.tick, 0);
});

test("a crowd chases, or moves as it is told", () => {
  const grid = new Grid(drawn("...#./...#."));
  const chasers = new Crowd(grid, 2, { policy: "chase" });
  chasers.place([0, 4], 0);
  chasers.setTargets(2, 0);
  chasers.step();
  assert.deepEqual([...chasers.x, chasers.unreachable], [1, 4, 1]);

  const learners = new Crowd(grid, 2, { policy: "chosen" });
  learners.place([0, 2], 0);
  learners.step(RIGHT);
  assert.deepEqual([...learners.direction, ...learners.moved], [RIGHT, NONE, 1, 0]);
  const { walls, others } = learners.windows(1, { agents: 1 });
  assert.deepEqual([walls.join(""), others.join("")], ["111001001", "000100000"]);
});

test("a crowd's refusals say why, and change nothing", () => {
  const crowd = new Crowd(new Grid(drawn("..#")), 2, { maxGoals: 1 });
  assert.throws(() => crowd.place([0, 2], 0), BlockedError, "agent 1, at (2, 0)");
  assert.throws(() => crowd.place(0, 0), BlockedError, "one cell");
  assert.throws(() => crowd.place([0, 1], 0, { agents: [1, 1] }), RangeError, "twice");
  assert.throws(() => crowd.remove(-1), RangeError, "no agent -1");
  assert.throws(() => crowd.remove(crowd.moved), TypeError, "flags");
  assert.throws(() => crowd.setGoals(3, 0), BlockedError, "outside");
  assert.throws(() => crowd.setGoals([0, 1], 0), LimitError, "maxGoals");
  assert.throws(() => crowd.setTargets(0, 0), TypeError, "chase");
  assert.throws(() => crowd.step(RIGHT), TypeError, "chosen");
  assert.deepEqual([...crowd.x, ...crowd.goals.x], Array(4).fill(NO_PIXEL));
});
