/** The base of hitmask's own exceptions. Other bad arguments throw TypeError or RangeError. */
export class HitmaskError extends Error {
  override name = "HitmaskError";
}

/**
 * A row has a NaN, an infinity, a number beyond 2²⁴, a negative size or no direction. Every other
 * row has been answered.
 */
export class InvalidRowError extends HitmaskError {
  override name = "InvalidRowError";
  /** The first invalid row, and the argument at fault, where one is. */
  row?: number;
  column?: string;
  /** What the call would have returned, with false, 0 or NaN for each invalid row. */
  answers?: unknown;
}

/** A size or a setting is beyond a limit of the library. */
export class LimitError extends HitmaskError {
  override name = "LimitError";
}

/** The query lacks the method. */
export class UnsupportedError extends HitmaskError {
  override name = "UnsupportedError";
}

/** A cell is blocked, outside the grid or held by another agent. */
export class BlockedError extends HitmaskError {
  override name = "BlockedError";
}

/** WebAssembly's memory, which is at most 4 GiB, has no room. */
export class MemoryError extends HitmaskError {
  override name = "MemoryError";
}
