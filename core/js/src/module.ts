// The WebAssembly module, and how arrays and statuses cross its border.
import base64 from "./base64.js";
import type { TypedArray } from "./checks.js";
import { BlockedError, HitmaskError, LimitError, MemoryError } from "./errors.js";
import * as HM from "./header.js";

interface Exports extends HM.Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  calloc(count: number, size: number): number;
  free(address: number): void;
}

function instantiate(): Exports {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  return instance.exports as unknown as Exports;
}

/** @internal */
export const wasm = instantiate();
wasm._initialize();

export const NULL = 0;

/** The bytes of WebAssembly's memory. It never shrinks, but what is freed is used again. */
export function memoryUsage(): number {
  return wasm.memory.buffer.byteLength;
}

export interface ArrayType<T> {
  new (length: number): T;
  new (buffer: ArrayBuffer, byteOffset: number, length?: number): T;
}

/** A view of the module's memory. Any allocation may grow that, which empties the view. */
export function view<T>(Type: ArrayType<T>, address: number, length?: number): T {
  return new Type(wasm.memory.buffer, address >>> 0, length);
}

const ERRORS: Record<number, new (message: string) => Error> = {
  [HM.BAD_ARGUMENT]: RangeError,
  [HM.OVER_LIMIT]: LimitError,
  [HM.NO_MEMORY]: MemoryError,
  [HM.BLOCKED]: BlockedError,
};

/** Throws unless the status is OK. `causes` has better words than the library's, by status. */
export function check(status: number, causes?: Record<number, string>): void {
  if (status === HM.OK) return;
  const text = view(Uint8Array, wasm.hm_status_text(status));
  const message = causes?.[status] ?? String.fromCharCode(...text.subarray(0, text.indexOf(0)));
  throw new (ERRORS[status] ?? HitmaskError)(message);
}

/** Gives back an address, unless it is NULL. */
export function allocated(address: number): number {
  if (address === NULL) check(HM.NO_MEMORY);
  return address;
}

/** An array that a call writes to. */
export class Written<T extends TypedArray = TypedArray> {
  constructor(readonly array: T) {}
}

type Passed<A> = { [K in keyof A]: A[K] | TypedArray | Written };

/** Calls a function of the module. Each array goes as the address of a copy. */
export function call<A extends unknown[], R>(run: (...values: A) => R, ...values: Passed<A>): R {
  const copies: [TypedArray, number, boolean][] = [];
  const viewOf = (array: TypedArray, address: number) =>
    view(array.constructor as ArrayType<TypedArray>, address, array.length);
  try {
    const passed = values.map((value) => {
      if (typeof value !== "object") return value;
      const array = value instanceof Written ? value.array : (value as TypedArray);
      const address = allocated(array.byteLength < 2 ** 31 ? wasm.malloc(array.byteLength) : NULL);
      copies.push([array, address, value instanceof Written]);
      viewOf(array, address).set(array);
      return address;
    });
    const result = run(...(passed as A));
    for (const [array, address, isWritten] of copies) {
      if (isWritten) array.set(viewOf(array, address));
    }
    return result;
  } finally {
    for (const [, address] of copies) wasm.free(address);
  }
}

const made = allocated(wasm.malloc(Uint32Array.BYTES_PER_ELEMENT));

/** Runs a call whose last argument, `result`, receives a new object, and returns its address. */
export function create(run: (result: number) => number, causes?: Record<number, string>): number {
  check(run(made), causes);
  return view(Uint32Array, made, 1)[0];
}

export const DEFAULT_PLAN = create((result) => wasm.hm_plan_create(NULL, result));
