// Frees the module's memory without being asked.
//
// A finalizer does that for an object that was collected. But none runs until a long loop ends, so
// the module's memory is also treated as a cache. An object that lies unused while others are made
// is evicted: what is needed to make it again moves to JavaScript's heap, where it is collected
// along with its owner. If it is used after all, it is made again.
/// <reference lib="esnext.disposable" preserve="true" />
import { wrongType } from "./checks.js";
import { MemoryError } from "./errors.js";
import { NULL, wasm } from "./module.js";

/** An object is evicted once others of its own size, and this much more, were made since its use. */
const GRACE = 32 << 20;
const BYTES_BETWEEN_SWEEPS = GRACE / 4;

/** How to make and unmake an object of the library. It must not refer to the object's owner. */
export interface Recipe {
  kind: string;
  /** What it is made over, which must outlive it. */
  parent?: Handle;
  open(parent: number): number;
  close(address: number): void;
  size(address: number): number;
  /** Keeps whatever `open` needs to make it again. */
  save?: (address: number) => void;
  /** Catches up with edits, before each use. */
  follow?: (address: number) => void;
  /** It cannot be made again, so it is never evicted. */
  pinned?: boolean;
}

/** The bytes of all the objects made so far. Making one again does not count. */
let clock = 0;
let sweptAt = 0;
/** A parent comes before its children. */
const resident = new Set<Handle>();
const finalizers = new FinalizationRegistry((handle: Handle) => handle.release());

export class Handle {
  readonly kind: string;
  readonly #recipe: Recipe;
  readonly #parent?: Handle;
  readonly #follow?: (address: number) => void;
  #address = NULL;
  #usedAt = 0;
  /** The owner, and each child. */
  #users = 1;
  #residentChildren = 0;

  /** This is the only place that evicts, so no call loses an address that it has taken. */
  constructor(owner: object, recipe: Recipe) {
    this.kind = recipe.kind;
    this.#recipe = recipe;
    this.#parent = recipe.parent;
    this.#follow = recipe.follow;
    clock += wasm.take_index_bytes();
    void this.#parent?.address;
    if (clock - sweptAt >= BYTES_BETWEEN_SWEEPS) Handle.#sweep(false);
    try {
      this.#open();
    } catch (error) {
      if (!(error instanceof MemoryError)) throw error;
      Handle.#sweep(true);
      this.#open();
    }
    clock += this.size;
    this.#usedAt = clock;
    if (this.#parent) this.#parent.#users++;
    finalizers.register(owner, this, this);
  }

  /** The object, up to date. Take this after the last step that could run a user's code. */
  get address(): number {
    this.#usedAt = clock;
    if (this.#address === NULL) this.#open();
    else void this.#parent?.address;
    this.#follow?.(this.#address);
    return this.#address;
  }

  get size(): number {
    return this.#recipe.size(this.address) >>> 0;
  }

  /** The owner is done with it. It is freed once its children are too. */
  release(): void {
    finalizers.unregister(this);
    this.#loseUser();
  }

  #loseUser(): void {
    if (--this.#users > 0) return;
    if (this.#address !== NULL) this.#close();
    if (this.#parent) this.#parent.#loseUser();
  }

  #open(): void {
    if (this.#users === 0) throw new TypeError(`the ${this.kind} has been disposed of`);
    this.#address = this.#recipe.open(this.#parent?.address ?? NULL);
    resident.add(this);
    if (this.#parent) this.#parent.#residentChildren++;
  }

  #close(): void {
    this.#recipe.close(this.#address);
    this.#address = NULL;
    resident.delete(this);
    if (this.#parent) this.#parent.#residentChildren--;
  }

  static #sweep(evictAll: boolean): void {
    sweptAt = clock;
    for (const handle of [...resident].reverse()) {
      const recipe = handle.#recipe;
      if (recipe.pinned || handle.#residentChildren > 0) continue;
      const isIdle = clock - handle.#usedAt > GRACE + (recipe.size(handle.#address) >>> 0);
      if (!isIdle && !evictAll) continue;
      recipe.save?.(handle.#address);
      handle.#close();
      // The registry would keep what was saved until a finalizer could run.
      finalizers.unregister(handle);
    }
  }
}

/** The handle of an argument, which must be a live object of that kind. */
export let handleOf: (value: unknown, kind: string, name?: string) => Handle;

/** An object that holds memory in the module. That is freed without being asked. */
export class Resource {
  readonly #handle: Handle;
  #isDisposed = false;

  static {
    handleOf = (value, kind, name = "this") => {
      if (typeof value !== "object" || !value || !(#handle in value)) {
        throw wrongType(name, `a ${kind}`, value);
      }
      if (value.#handle.kind !== kind) throw wrongType(name, `a ${kind}`, value);
      if (value.#isDisposed) throw new TypeError(`the ${kind} has been disposed of`);
      return value.#handle;
    };
  }

  /** @internal */
  constructor(recipe: Recipe) {
    this.#handle = new Handle(this, recipe);
  }

  /** The memory that it holds. */
  get byteLength(): number {
    return handleOf(this, this.#handle.kind).size;
  }

  /** Frees its memory now, or once what was made over it is freed. It cannot be used again. */
  dispose(): void {
    if (!this.#isDisposed) this.#handle.release();
    this.#isDisposed = true;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** This also keeps Vue from wrapping it in a proxy, which would hide its private members. */
  get [Symbol.toStringTag](): string {
    return this.#handle.kind;
  }
}
