import { UINT32_MAX, checkLength, choice, flag, known, seedOf, whole } from "./checks.js";
import type { Numbers } from "./checks.js";
import { BlockedError, InvalidRowError } from "./errors.js";
import { cellCount, cellsOf, directionsOf, findBlocked } from "./grid.js";
import type { Cells, Flow, Grid } from "./grid.js";
import { Resource, handleOf, type Handle, type Recipe } from "./handle.js";
import * as HM from "./header.js";
import { NULL, Written, allocated, call, check, view, wasm } from "./module.js";

/** The policies that need no goal, target or direction. */
export const WANDERING = {
  "first-free": HM.POLICY_FIRST_FREE,
  random: HM.POLICY_RANDOM,
  persistent: HM.POLICY_PERSISTENT,
  uniform: HM.POLICY_UNIFORM,
};

export interface AgentsOptions {
  /** Default 1. */
  seed?: number | bigint;
  /** There is one agent a cell, and they move one by one in order. Default false. */
  exclusive?: boolean;
  /** The number of the first agent, so that a crowd can be split. Default 0. */
  firstAgent?: number;
}

interface StepOptions {
  /** How many to take. Many in one call cost less. Default 1. */
  ticks?: number;
}

const CAUSES = {
  [HM.BLOCKED]: "two exclusive agents are on one cell",
  [HM.BAD_ARGUMENT]: "the flow is over another grid",
};

/** Exclusive agents need a byte for each cell, which is 0 between steps. */
function recipe(parent: Handle, bytes: number): Recipe {
  return {
    kind: "Agents",
    parent,
    open: () => allocated(wasm.calloc(bytes, 1)),
    close: wasm.free,
    size: () => bytes,
  };
}

/**
 * Agents that start on the cells (x, y) of a grid, and move by one cell a tick. They have no goals
 * of their own and do not give way; for that, see Crowd. A draw depends only on the seed, the tick
 * and the agent's number.
 */
export class Agents extends Resource {
  /** How many ticks have been taken. */
  tick = 0;
  readonly #grid: Grid;
  readonly #gridHandle: Handle;
  readonly #seed: bigint;
  readonly #firstAgent: number;
  readonly #isExclusive: boolean;
  readonly #cells: Cells;
  readonly #heading: Uint8Array;
  #reserved: Int32Array = new Int32Array();

  constructor(grid: Grid, x: Numbers, y: Numbers, options: AgentsOptions = {}) {
    known(options, ["seed", "exclusive", "firstAgent"]);
    const { seed = 1, exclusive = false, firstAgent = 0 } = options;
    const handle = handleOf(grid, "Grid", "grid");
    const cells = cellsOf(x, y);
    const blocked = findBlocked(handle, cells);
    if (blocked) throw new BlockedError(blocked.message);
    super(recipe(handle, flag("exclusive", exclusive) ? cellCount(handle) : 1));
    this.#grid = grid;
    this.#gridHandle = handle;
    this.#seed = seedOf(seed);
    this.#firstAgent = whole("firstAgent", firstAgent, 0, UINT32_MAX);
    this.#isExclusive = exclusive;
    this.#cells = cells;
    this.#heading = new Uint8Array(cells.x.length).fill(HM.NO_DIRECTION);
    if (exclusive) this.#take(HM.POLICY_FIRST_FREE, { ticks: 0 }); // refuses two on one cell
  }

  get grid(): Grid {
    return this.#grid;
  }

  /** Each step changes x, y and heading in place, and you may write to them. */
  get x(): Int32Array {
    return this.#cells.x;
  }

  get y(): Int32Array {
    return this.#cells.y;
  }

  /** The Direction of each agent's last "persistent" move. */
  get heading(): Uint8Array {
    return this.#heading;
  }

  /** Keeps exclusive agents out of these cells, such as the player's, in place of earlier ones. */
  reserve(x: Numbers, y: Numbers): void {
    if (!this.#isExclusive) throw new TypeError("only exclusive agents keep out of cells");
    const cells = cellsOf(x, y);
    const grid = this.#gridHandle.address;
    const [width, height] = [wasm.hm_grid_width(grid), wasm.hm_grid_height(grid)];
    this.#reserved = cells.x.map((column, i) => {
      if (column >>> 0 < width && cells.y[i] >>> 0 < height) return cells.y[i] * width + column;
      throw new BlockedError(`(${column}, ${cells.y[i]}) is outside the grid`);
    });
  }

  /**
   * Moves each agent to a free neighbour. "random" draws a direction, and takes the next free one
   * if that is blocked. "uniform" draws among the free ones. "persistent" keeps its heading while
   * it can. "first-free" takes the first free Direction.
   */
  step(policy: keyof typeof WANDERING = "random", options: StepOptions = {}): void {
    this.#take(choice("policy", policy, WANDERING), options);
  }

  /** Moves each agent along a flow over the same grid. */
  chase(flow: Flow, options: StepOptions = {}): void {
    this.#take(HM.POLICY_CHASE, options, this.#heading, handleOf(flow, "Flow", "flow"));
  }

  /** Moves each agent in the Direction that you chose for it. It stays if that way is blocked. */
  steer(direction: Numbers, options: StepOptions = {}): void {
    this.#take(HM.POLICY_CHOSEN, options, directionsOf(direction, this.#heading.length));
  }

  #take(policy: number, options: StepOptions, heading = this.#heading, flow?: Handle): void {
    const { ticks = 1 } = known(options, ["ticks"]);
    whole("ticks", ticks, 0, UINT32_MAX);
    const tick = whole("tick", this.tick, 0, Number.MAX_SAFE_INTEGER);
    const { x, y } = this.#cells;
    // An array is empty once its buffer has been sent to a worker.
    checkLength("x", x, heading.length);
    checkLength("y", y, heading.length);

    const occupancy = handleOf(this, "Agents").address;
    const reserve = (mark: number) => {
      const bytes = view(Uint8Array, occupancy);
      for (const cell of this.#reserved) bytes[cell] = mark;
    };
    let status;
    try {
      reserve(1);
      status = call(
        wasm.agents_step,
        this.#gridHandle.address,
        policy,
        flow?.address ?? NULL,
        this.#isExclusive ? occupancy : NULL,
        this.#seed,
        BigInt(tick),
        ticks,
        this.#firstAgent,
        heading.length,
        new Written(x),
        new Written(y),
        new Written(heading),
      );
    } finally {
      reserve(0);
    }
    if (status !== HM.INVALID_ROWS) check(status, CAUSES);
    this.tick += ticks;
    const buried = status === HM.INVALID_ROWS && findBlocked(this.#gridHandle, this.#cells);
    if (buried) {
      const error = new InvalidRowError(`${buried.message}; the others have moved`);
      throw Object.assign(error, { row: buried.row });
    }
  }
}
