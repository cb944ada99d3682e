import { column, rowsOf, spread, whole, type Numbers } from "./checks.js";
import * as HM from "./header.js";
import { invalidRow } from "./invalid-row.js";
import { DEFAULT_PLAN, Written, call, check, create, wasm } from "./module.js";
import { CIRCLE } from "./queries.js";

const workspace = create((result) => wasm.hm_workspace_create(0, result));

/** Two arrays of this many pairs would fill half of the module's memory. */
const MAX_PAIRS = 2 ** 28;

/** Room is made for a few more than the last call found, since frames are much alike. */
let pairsPerCircle = 1;

/**
 * The rows i[k] < j[k] of every pair of circles that overlap. Touching is no hit. Their order is
 * repeatable, but not sorted.
 */
export function contacts(x: Numbers, y: Numbers, r: Numbers): { i: Uint32Array; j: Uint32Array } {
  const given = [x, y, r].map((values, k) => column(CIRCLE[k], values));
  const count = whole("the count of circles", rowsOf(...given), 0, HM.MAX_CIRCLES);
  const columns = given.map((values, k) => spread(Float32Array, CIRCLE[k], values, count));
  const [xs, ys, rs] = columns;
  for (let room = Math.ceil(1.25 * pairsPerCircle * count); ;) {
    const [i, j, total] = [room, room, 2].map((length) => new Written(new Uint32Array(length)));
    const status = call(
      wasm.find_contacts,
      DEFAULT_PLAN,
      workspace,
      count,
      xs,
      ys,
      rs,
      room,
      i,
      j,
      total,
    );
    const pairs = total.array[0] + total.array[1] * 2 ** 32;
    if (status === HM.BUFFER_TOO_SMALL) {
      room = whole("the count of pairs", pairs, 0, MAX_PAIRS);
      continue;
    }
    if (status !== HM.INVALID_ROWS) check(status);
    pairsPerCircle = Math.min((pairs + 16) / (count + 1), 16);
    const answers = { i: i.array.slice(0, pairs), j: j.array.slice(0, pairs) };
    if (status === HM.OK) return answers;
    throw Object.assign(invalidRow({ columns: CIRCLE }, columns, 0, count), { answers });
  }
}
