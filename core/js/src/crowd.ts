import { WANDERING } from "./agents.js";
import { UINT32_MAX, arrayKind, choice, column, known, rowsOf } from "./checks.js";
import { seedOf, spread, whole, type Numbers, type TypedArray } from "./checks.js";
import { BlockedError } from "./errors.js";
import { TARGET_CAUSES, cellsOf, directionsOf, findBlocked } from "./grid.js";
import type { Cells, Grid } from "./grid.js";
import { Resource, handleOf, type Handle, type Recipe } from "./handle.js";
import * as HM from "./header.js";
import { NULL, Written, call, check, create, view, wasm, type ArrayType } from "./module.js";

const POLICIES = {
  seek: HM.POLICY_SEEK,
  chase: HM.POLICY_CHASE,
  chosen: HM.POLICY_CHOSEN,
  ...WANDERING,
};
const CONFLICTS = { yield: HM.CONFLICTS_YIELD, wait: HM.CONFLICTS_WAIT, pass: HM.CONFLICTS_PASS };
const ROUTES = { shortest: HM.ROUTES_SHORTEST, lanes: HM.ROUTES_LANES, traffic: HM.ROUTES_TRAFFIC };

export interface CrowdOptions {
  /**
   * "seek", the default, heads for a goal for each (`setGoals`), "chase" for the nearest target
   * (`setTargets`), and "chosen" in the directions given to `step`. The others are Agents.step's.
   */
  policy?: keyof typeof POLICIES;
  /**
   * With "yield", the default, all move at once and those in the way step aside. With "wait" they
   * move one by one, and a held cell is blocked. With "pass" they go through each other.
   */
  conflicts?: keyof typeof CONFLICTS;
  /** "lanes" and "traffic" make paths longer, and jams rarer. Default "shortest". */
  routes?: keyof typeof ROUTES;
  /** The most different goals at once. Each takes up to a byte a cell. Default one an agent. */
  maxGoals?: number;
  /** Default 1. */
  seed?: number | bigint;
}

interface Selection {
  /** The number of an agent, or an array of them, such as `arrived`. Default all. */
  agents?: Numbers;
}

type Settings = Parameters<HM.Functions["crowd_options"]>;

function settingsOf(count: number, options: CrowdOptions): Settings {
  known(options, ["policy", "conflicts", "routes", "maxGoals", "seed"]);
  const { policy = "seek", conflicts = "yield", routes = "shortest", maxGoals, seed = 1 } = options;
  whole("count", count, 0, HM.MAX_PIXELS);
  const settings: Settings = [
    choice("policy", policy, POLICIES),
    choice("conflicts", conflicts, CONFLICTS),
    choice("routes", routes, ROUTES),
    maxGoals === undefined ? 0 : whole("maxGoals", maxGoals, 1, UINT32_MAX),
    seedOf(seed),
  ];
  if (routes === "shortest" || policy === "seek" || policy === "chase") return settings;
  throw new TypeError(`routes are for the policies "seek" and "chase", not "${policy}"`);
}

const CAUSES = {
  [HM.NO_MEMORY]: "no memory for the crowd: give a lower maxGoals, or dispose() of other crowds",
  [HM.BAD_ARGUMENT]: "an agent is listed twice",
  [HM.BLOCKED]: "a goal is outside the grid",
  [HM.OVER_LIMIT]: "that would make more different goals than maxGoals",
};

function recipe(parent: Handle, count: number, settings: Settings): Recipe {
  return {
    kind: "Crowd",
    parent,
    open: (grid) =>
      create(
        (result) => wasm.hm_crowd_create(grid, count, wasm.crowd_options(...settings), result),
        CAUSES,
      ),
    follow: (crowd) => check(wasm.hm_crowd_update(crowd), CAUSES),
    close: wasm.hm_crowd_destroy,
    size: wasm.hm_crowd_memory,
    pinned: true,
  };
}

/**
 * Agents on a grid, numbered from 0, who move by one cell a tick and give way to each other. All
 * are away until they are placed. It follows edits and costs by itself.
 *
 * The arrays that it gives are snapshots: later ticks do not change them, nor they the crowd.
 */
export class Crowd extends Resource {
  readonly #grid: Grid;
  readonly #gridHandle: Handle;
  readonly #count: number;
  readonly #policy: number;
  /** What was read since the last change, so that `crowd.x[i]` in a loop copies only once. */
  readonly #snapshots = new Map<string, TypedArray>();

  constructor(grid: Grid, count: number, options: CrowdOptions = {}) {
    const settings = settingsOf(count, options);
    const handle = handleOf(grid, "Grid", "grid");
    super(recipe(handle, count, settings));
    this.#grid = grid;
    this.#gridHandle = handle;
    this.#count = count;
    [this.#policy] = settings;
  }

  /** The memory that such a crowd would hold. */
  static byteLengthFor(grid: Grid, count: number, options: CrowdOptions = {}): number {
    const settings = settingsOf(count, options);
    const { address } = handleOf(grid, "Grid", "grid");
    return Number(wasm.hm_crowd_memory_for(address, count, wasm.crowd_options(...settings)));
  }

  /** Puts agents on cells. If one is blocked or held, it throws and changes nothing. */
  place(x: Numbers, y: Numbers, options: Selection = {}): void {
    const agents = this.#select(known(options, ["agents"]).agents);
    const cells = cellsOf(x, y, agents.length);
    const status = call(
      wasm.hm_crowd_place,
      this.#changed(),
      agents.length,
      agents,
      cells.x,
      cells.y,
    );
    if (status === HM.BLOCKED) {
      const blocked = findBlocked(this.#gridHandle, cells, agents);
      throw new BlockedError(blocked?.message ?? "two agents would be on one cell");
    }
    check(status, CAUSES);
  }

  /** Sends agents away, and drops their goals. Default all. */
  remove(agents?: Numbers): void {
    const numbers = this.#select(agents);
    check(call(wasm.hm_crowd_remove, this.#changed(), numbers.length, numbers), CAUSES);
  }

  /** Gives each agent a cell to seek, on any tick. An x of NO_PIXEL gives it none. */
  setGoals(x: Numbers, y: Numbers, options: Selection = {}): void {
    this.#needPolicy("seek", "goals");
    const agents = this.#select(known(options, ["agents"]).agents);
    const goals = cellsOf(x, y, agents.length);
    const crowd = this.#changed();
    check(call(wasm.hm_crowd_set_goals, crowd, agents.length, agents, goals.x, goals.y), CAUSES);
  }

  /** Has every agent chase the nearest of these cells. */
  setTargets(x: Numbers, y: Numbers): void {
    this.#needPolicy("chase", "targets");
    const { x: xs, y: ys } = cellsOf(x, y);
    check(call(wasm.hm_crowd_set_targets, this.#changed(), xs.length, xs, ys), TARGET_CAUSES);
  }

  /** Takes one tick. With the policy "chosen", give each agent's Direction, or one for all. */
  step(direction?: Numbers): void {
    if (direction === undefined && this.#policy !== HM.POLICY_CHOSEN) {
      check(wasm.hm_crowd_step(this.#changed(), NULL));
      return;
    }
    this.#needPolicy("chosen", "directions");
    const chosen = directionsOf(direction!, this.#count);
    check(call(wasm.hm_crowd_step, this.#changed(), chosen));
  }

  /** Sends every agent away, and forgets goals, targets and ticks, so that a run repeats. */
  reset(): void {
    wasm.hm_crowd_reset(this.#changed());
  }

  /**
   * The (2 × radius + 1)² cells around each agent, row by row: 1 in `walls` where a cell is blocked
   * or outside, and 1 in `others` where another agent stands.
   */
  windows(radius: number, options: Selection = {}): { walls: Uint8Array; others: Uint8Array } {
    const side = 2 * whole("radius", radius, 0, HM.MAX_SIDE / 2) + 1;
    const agents = this.#select(known(options, ["agents"]).agents);
    const size = whole("the count of cells", agents.length * side * side, 0, HM.MAX_PIXELS);
    const [walls, others] = [size, size].map((length) => new Written(new Uint8Array(length)));
    const crowd = this.#address();
    check(call(wasm.hm_crowd_windows, crowd, agents.length, agents, radius, walls, others), CAUSES);
    return { walls: walls.array, others: others.array };
  }

  get grid(): Grid {
    return this.#grid;
  }

  /** How many agents it has room for. */
  get length(): number {
    return this.#count;
  }

  /** Where each agent stands, or NO_PIXEL if it is away. */
  get x(): Int32Array {
    return this.#read("x", Int32Array);
  }

  get y(): Int32Array {
    return this.#read("y", Int32Array);
  }

  get cells(): Cells {
    return { x: this.x, y: this.y };
  }

  /** Each agent's goal, or NO_PIXEL. */
  get goals(): Cells {
    return { x: this.#read("goal_x", Int32Array), y: this.#read("goal_y", Int32Array) };
  }

  /** The Direction of each agent's move in the last tick, or NONE. */
  get direction(): Uint8Array {
    return this.#read("moved", Uint8Array);
  }

  /** 1 for each agent that moved in the last tick. */
  get moved(): Uint8Array {
    return this.#snapshot("has moved", () =>
      this.direction.map((direction) => Number(direction !== HM.NO_DIRECTION)),
    );
  }

  /** The numbers of the agents that came to their goals, or to a target, in the last tick. */
  get arrived(): Uint32Array {
    return this.#read("arrived", Uint32Array, wasm.crowd_arrivals(this.#address()));
  }

  /** How many ticks have been taken. */
  get tick(): number {
    return wasm.crowd_tick(this.#address());
  }

  /** How many agents had no path to their goal, or to a target, in the last tick. */
  get unreachable(): number {
    return wasm.crowd_unreachable(this.#address());
  }

  #address(): number {
    return handleOf(this, "Crowd").address;
  }

  /** Its address, for a call that changes it. */
  #changed(): number {
    if (this.#snapshots.size > 0) this.#snapshots.clear();
    return this.#address();
  }

  #snapshot<T extends TypedArray>(name: string, take: () => T): T {
    if (!this.#snapshots.has(name)) this.#snapshots.set(name, take());
    return this.#snapshots.get(name) as T;
  }

  #read<T extends TypedArray>(
    part: "x" | "y" | "goal_x" | "goal_y" | "moved" | "arrived",
    Type: ArrayType<T>,
    length = this.#count,
  ): T {
    return this.#snapshot(part, () => {
      return view(Type, wasm[`crowd_${part}`](this.#address()), length).slice() as T;
    });
  }

  #needPolicy(policy: keyof typeof POLICIES, what: string): void {
    if (this.#policy !== POLICIES[policy]) {
      throw new TypeError(`${what} are for a crowd with the policy "${policy}"`);
    }
  }

  #select(agents: Numbers | undefined): Uint32Array {
    if (agents === undefined) return new Uint32Array(this.#count).map((_, i) => i);
    // Queries give hits in bytes, which would be taken for the agents 0 and 1.
    if (arrayKind(agents) === "Uint8Array")
      throw new TypeError("agents must be their numbers, and a Uint8Array holds flags");
    const given = column("agents", agents, true);
    const numbers = spread(Uint32Array, "agents", given, rowsOf(given));
    const stranger = numbers.find((agent) => agent >= this.#count);
    if (stranger === undefined) return numbers;
    throw new RangeError(`a crowd of ${this.#count} has no agent ${stranger | 0}`);
  }
}
