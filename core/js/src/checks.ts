// Checks arguments, so that nothing is coerced and an error names the one at fault.
import { LimitError } from "./errors.js";
import type { ArrayType } from "./module.js";

export type TypedArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array;

export type NumberArray = TypedArray | readonly number[];

/** An array with a number for each row, or one number for all of them. */
export type Numbers = number | NumberArray;

/** Numbers that have been checked. */
export type Column = number | TypedArray;

export const INT32_MAX = 2 ** 31 - 1;
export const UINT32_MAX = 2 ** 32 - 1;

/** Such as "Float32Array", even for one from another realm; undefined if it is no typed array. */
export function arrayKind(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) && "length" in value
    ? (value as TypedArray)[Symbol.toStringTag]
    : undefined;
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${describe(value)}`);
}

export function real(name: string, value: unknown, least: number, most: number): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  if (value >= least && value <= most) return value;
  const message = `${name} must be from ${least} to ${most}, not ${value}`;
  throw value > most ? new LimitError(message) : new RangeError(message);
}

export function whole(name: string, value: unknown, least = -INT32_MAX, most = INT32_MAX): number {
  if (!Number.isInteger(value)) throw wrongType(name, "an integer", value);
  return real(name, value, least, most);
}

export function flag(name: string, value: unknown): number {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return Number(value);
}

export function seedOf(seed: unknown): bigint {
  if (typeof seed !== "bigint") return BigInt(whole("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, seed) !== seed) throw new RangeError("seed must fit 64 unsigned bits");
  return seed;
}

/** What a setting's name stands for. */
export function choice<T>(name: string, value: unknown, choices: Record<string, T>): T {
  if (typeof value === "string" && Object.hasOwn(choices, value)) return choices[value];
  throw wrongType(name, Object.keys(choices).map(describe).join(" or "), value);
}

/** Gives back options that have no names but these. */
export function known<T>(options: T, names: readonly string[]): T {
  if (typeof options !== "object" || !options || "length" in options) {
    throw wrongType("options", "an object", options);
  }
  for (const name in options) {
    if (!names.includes(name)) {
      throw new TypeError(`there is no option "${name}" here, only ${names.join(", ")}`);
    }
  }
  return options;
}

export const isInt32 = (value: number): boolean => (value | 0) === value;

/** A number, or a typed array. An Array is copied, so that reading it runs no code later. */
export function column(name: string, value: unknown, isWhole = false): Column {
  if (typeof value === "number") {
    if (isWhole && !isInt32(value)) throw wrongType(name, "a 32-bit integer", value);
    return value;
  }
  const array = Array.isArray(value) ? fromArray(name, value) : (value as TypedArray);
  const kind = arrayKind(array);
  if (!kind || kind.startsWith("Big")) throw wrongType(name, "a number or numbers", value);
  if (isWhole && (kind.startsWith("Float") || kind === "Uint32Array")) {
    for (let i = 0; i < array.length; i++) {
      if (!isInt32(array[i])) throw wrongType(`${name}[${i}]`, "a 32-bit integer", array[i]);
    }
  }
  return array;
}

function fromArray(name: string, values: unknown[]): Float64Array {
  const array = new Float64Array(values.length);
  for (let i = 0; i < array.length; i++) {
    const value = values[i];
    if (typeof value !== "number") throw wrongType(`${name}[${i}]`, "a number", value);
    array[i] = value;
  }
  return array;
}

export function checkLength(name: string, array: ArrayLike<unknown>, length: number): void {
  if (array.length !== length) {
    throw new RangeError(`${name} has ${array.length} elements, and must have ${length}`);
  }
}

/** The length of the first array among columns, or 1 if all are numbers. */
export function rowsOf(...columns: Column[]): number {
  return columns.find((values) => typeof values !== "number")?.length ?? 1;
}

/** A column as a new array of `length` elements. */
export function spread<T extends TypedArray>(
  Type: ArrayType<T>,
  name: string,
  values: Column,
  length: number,
): T {
  const array = new Type(length);
  if (typeof values === "number") return array.fill(values) as T;
  checkLength(name, values, length);
  array.set(values);
  return array;
}
