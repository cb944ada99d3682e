// Says why the library called a row invalid.
import { InvalidRowError } from "./errors.js";
import * as HM from "./header.js";

export interface RowRules {
  columns: readonly string[];
  /** (dx, dy) is a direction, and not a displacement. */
  isAimed?: boolean;
  maxRadius?: number;
}

function reasonFor(rules: RowRules, name: string, value: number, next: number): string | undefined {
  const limit = (name === "r" && rules.maxRadius) || HM.MAX_COORDINATE;
  if (!Number.isFinite(value)) return "must be finite";
  if (value < 0 && /^(r|width|height)\d?$/.test(name)) return "must not be negative";
  if (Math.abs(value) > limit) return `is beyond the limit of ${limit}`;
  if (rules.isAimed && name === "dx" && !value && next === 0) return "makes the direction (0, 0)";
  return undefined;
}

/** The error for the first invalid row among `count`, which are numbered from `first`. */
export function invalidRow(
  rules: RowRules,
  columns: ArrayLike<number>[],
  first: number,
  count: number,
): InvalidRowError {
  for (let i = 0; i < count; i++) {
    for (const [k, name] of rules.columns.entries()) {
      const reason = reasonFor(rules, name, columns[k][i], columns[k + 1]?.[i]);
      if (!reason) continue;
      const value = Number(columns[k][i].toPrecision(8));
      const error = new InvalidRowError(`row ${first + i}: ${name} = ${value} ${reason}`);
      return Object.assign(error, { row: first + i, column: name });
    }
  }
  return new InvalidRowError(`a line or a motion is longer than ${HM.MAX_MARCH} steps`);
}
