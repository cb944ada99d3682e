// Cells over a mask, and shortest paths through them.
import { choice, column, known, real, rowsOf, spread, whole } from "./checks.js";
import type { NumberArray, Numbers } from "./checks.js";
import { BlockedError } from "./errors.js";
import { Resource, handleOf, type Handle, type Recipe } from "./handle.js";
import * as HM from "./header.js";
import type { Mask } from "./mask.js";
import { NULL, Written, call, check, create, wasm } from "./module.js";
import { POINT, VECTOR, addMethods, query } from "./queries.js";
import { BYTE, FLAG, FLOAT, INT } from "./rows.js";

/** A step between cells. */
export const Direction = Object.freeze({
  RIGHT: HM.RIGHT,
  LEFT: HM.LEFT,
  DOWN: HM.DOWN,
  UP: HM.UP,
  DOWN_RIGHT: HM.DOWN_RIGHT,
  UP_LEFT: HM.UP_LEFT,
  DOWN_LEFT: HM.DOWN_LEFT,
  UP_RIGHT: HM.UP_RIGHT,
  NONE: HM.NO_DIRECTION,
});

/** As bytes. A number that is no Direction becomes NONE, so that it cannot wrap round. */
export function directionsOf(direction: Numbers, count: number): Uint8Array {
  const numbers = spread(Int32Array, "direction", column("direction", direction, true), count);
  const bytes = new Uint8Array(count);
  for (let i = 0; i < count; i++) bytes[i] = Math.min(numbers[i] >>> 0, HM.NO_DIRECTION);
  return bytes;
}

export interface Cells {
  x: Int32Array;
  y: Int32Array;
}

/** A copy of cells that a user gave. There are `count`, or as many as the arrays have. */
export function cellsOf(x: Numbers, y: Numbers, count?: number): Cells {
  const [xs, ys] = [column("x", x, true), column("y", y, true)];
  count ??= rowsOf(xs, ys);
  return { x: spread(Int32Array, "x", xs, count), y: spread(Int32Array, "y", ys, count) };
}

/** Names the first of the cells that is not free, and whose it is; undefined if all are free. */
export function findBlocked(grid: Handle, { x, y }: Cells, agents?: Uint32Array) {
  const address = grid.address;
  const row = x.findIndex((_, i) => !wasm.hm_grid_is_free(address, x[i], y[i]));
  if (row < 0) return undefined;
  const who = `agent ${agents?.[row] ?? row}, at (${x[row]}, ${y[row]}),`;
  return { row, message: `${who} is on a cell that is blocked or outside the grid` };
}

export const TARGET_CAUSES = {
  [HM.BLOCKED]: "a target is outside the grid",
  [HM.OVER_LIMIT]: "there are more targets than cells",
};

export interface GridOptions {
  /** A cell's side in pixels. Any solid pixel blocks it. Default 1. */
  cell?: number;
  /** Default 4. */
  directions?: 4 | 8;
  /** With "block", a diagonal step needs both cells beside it free. Default "allow". */
  corners?: "allow" | "block";
  /** A cell is also blocked if a circle of this radius hits at its centre. Default 0. */
  clearance?: number;
  /** As for `setCosts`. */
  costs?: NumberArray | null;
}

interface GridState extends Required<Omit<GridOptions, "costs">> {
  costs: Uint8Array | null;
}

function setCosts(grid: number, costs: Uint8Array | null): number {
  return call(wasm.hm_grid_set_costs, grid, costs ?? NULL, wasm.hm_grid_width(grid));
}

function gridRecipe(parent: Handle, state: GridState): Recipe {
  const cell = whole("cell", state.cell, 1);
  const { directions } = state;
  if (directions !== 4 && directions !== 8) throw new RangeError("directions must be 4 or 8");
  const corners = choice("corners", state.corners, {
    allow: HM.CORNERS_ALLOW,
    block: HM.CORNERS_BLOCK,
  });
  const clearance = real("clearance", state.clearance, 0, HM.MAX_COORDINATE);
  return {
    kind: "Grid",
    parent,
    open(scene) {
      const grid = create((result) =>
        wasm.grid_create(scene, cell, directions, corners, clearance, result),
      );
      try {
        if (state.costs) check(setCosts(grid, state.costs));
      } catch (error) {
        wasm.hm_grid_destroy(grid);
        throw error;
      }
      return grid;
    },
    follow: wasm.hm_grid_update,
    close: wasm.hm_grid_destroy,
    size: wasm.hm_grid_memory,
  };
}

const DIRECTION: [direction: string] = ["direction"];

const GRID_QUERIES = {
  /** Whether an agent may stand on the cell. */
  isFree: query(wasm.kernel_is_free, { columns: POINT, answer: FLAG, isWhole: true }, "Grid"),

  /** The cell that a point in pixels lies in. NaN gives one outside the grid. */
  toCells: query(
    wasm.kernel_to_cells,
    { columns: POINT, answer: (x = INT, y = INT) => ({ x, y }) },
    "Grid",
  ),

  /** The centre of a cell, in pixels. */
  fromCells: query(
    wasm.kernel_from_cells,
    { columns: POINT, answer: VECTOR, isWhole: true },
    "Grid",
  ),

  /** A Direction as a unit vector; (0, 0) for NONE. */
  unitVector: query(
    wasm.kernel_unit_vector,
    { columns: DIRECTION, answer: VECTOR, isWhole: true },
    "Grid",
  ),
};

type GridQueries = typeof GRID_QUERIES;
export interface Grid extends GridQueries {}

/**
 * The cells of a mask, for agents and flows. Cells are integers, and beyond the edge is blocked. It
 * follows the mask's edits by itself.
 */
export class Grid extends Resource {
  readonly #mask: Mask;
  readonly #state: GridState;

  constructor(mask: Mask, options: GridOptions = {}) {
    known(options, ["cell", "directions", "corners", "clearance", "costs"]);
    const { cell = 1, directions = 4, corners = "allow", clearance = 0, costs = null } = options;
    const state = { cell, directions, corners, clearance, costs: null };
    super(gridRecipe(handleOf(mask, "Mask", "mask"), state));
    this.#mask = mask;
    this.#state = state;
    if (costs !== null) Grid.prototype.setCosts.call(this, costs);
  }

  get mask(): Mask {
    return this.#mask;
  }

  get cell(): number {
    return this.#state.cell;
  }

  get directions(): 4 | 8 {
    return this.#state.directions;
  }

  /** In cells. */
  get width(): number {
    return wasm.hm_grid_width(handleOf(this, "Grid").address);
  }

  get height(): number {
    return wasm.hm_grid_height(handleOf(this, "Grid").address);
  }

  /**
   * Sets what it costs to enter each cell, for mud and roads: integers from 1 to 255, row by row,
   * which multiply a step's length. null makes them all 1. Flows and crowds follow.
   */
  setCosts(costs: NumberArray | null): void {
    const handle = handleOf(this, "Grid");
    let bytes = null;
    if (costs !== null) {
      const numbers = spread(Int32Array, "costs", column("costs", costs, true), cellCount(handle));
      const wrong = numbers.findIndex((cost) => cost < 1 || cost > 255);
      if (wrong >= 0) whole(`costs[${wrong}]`, numbers[wrong], 1, 255);
      bytes = new Uint8Array(numbers);
    }
    check(setCosts(handle.address, bytes));
    this.#state.costs = bytes;
  }

  /** The cell that one agent, such as the player, reaches by a step; or else a BlockedError. */
  move(x: number, y: number, direction: number): { x: number; y: number } {
    const toX = new Written(Int32Array.of(whole("x", x)));
    const toY = new Written(Int32Array.of(whole("y", y)));
    whole("direction", direction, 0, this.#state.directions - 1);
    const status = call(wasm.hm_grid_move, handleOf(this, "Grid").address, direction, toX, toY);
    if (status === HM.BLOCKED) throw new BlockedError(`(${x}, ${y}) or the way from it is blocked`);
    check(status);
    return { x: toX.array[0], y: toY.array[0] };
  }
}

addMethods(Grid, GRID_QUERIES);

export function cellCount(grid: Handle): number {
  return wasm.hm_grid_width(grid.address) * wasm.hm_grid_height(grid.address);
}

function aimFlow(flow: number, { x, y }: Cells): void {
  check(call(wasm.hm_flow_build, flow, x.length, x, y), TARGET_CAUSES);
}

function flowRecipe(parent: Handle, targets: Cells): Recipe {
  let isAimed = false;
  return {
    kind: "Flow",
    parent,
    open(grid) {
      isAimed = false;
      return create((result) => wasm.hm_flow_create(grid, result));
    },
    follow(flow) {
      if (isAimed && wasm.hm_flow_read(flow, 0, NULL, NULL, NULL, NULL) !== HM.STALE) return;
      aimFlow(flow, targets);
      isAimed = true;
    },
    close: wasm.hm_flow_destroy,
    size: wasm.hm_flow_memory,
  };
}

const FLOW_QUERIES = {
  /**
   * The Direction that a chaser on the cell takes, and the cost of its path. On a target they are
   * NONE and 0, and with no path NONE and Infinity.
   */
  read: query(
    wasm.kernel_read_flow,
    {
      columns: POINT,
      answer: (direction = BYTE, cost = FLOAT) => ({ direction, cost }),
      isWhole: true,
    },
    "Flow",
  ),
};

type FlowQueries = typeof FLOW_QUERIES;
export interface Flow extends FlowQueries {}

/**
 * The shortest paths from every cell of a grid to the nearest of the target cells (x, y). It serves
 * any number of chasers, and follows edits and costs by itself.
 */
export class Flow extends Resource {
  readonly #grid: Grid;
  readonly #targets: Cells;

  constructor(grid: Grid, x: Numbers = [], y: Numbers = []) {
    const targets = cellsOf([], []);
    super(flowRecipe(handleOf(grid, "Grid", "grid"), targets));
    this.#grid = grid;
    this.#targets = targets;
    Flow.prototype.aim.call(this, x, y);
  }

  get grid(): Grid {
    return this.#grid;
  }

  /** Replaces the targets. Call it on every tick: those that moved a few cells cost little. */
  aim(x: Numbers, y: Numbers): void {
    const targets = cellsOf(x, y);
    aimFlow(handleOf(this, "Flow").address, targets);
    Object.assign(this.#targets, targets);
  }
}

addMethods(Flow, FLOW_QUERIES);
