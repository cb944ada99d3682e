// Runs a kernel of wasm/kernels.c on numbers or arrays. Rows are copied into the module's columns
// and answers are copied out, so nothing that a user holds lies in the module's memory.
import { arrayKind, checkLength, column, isInt32, known, rowsOf, wrongType } from "./checks.js";
import type { Column, Numbers, TypedArray } from "./checks.js";
import type { InvalidRowError } from "./errors.js";
import type { Handle } from "./handle.js";
import * as HM from "./header.js";
import { invalidRow, type RowRules } from "./invalid-row.js";
import { DEFAULT_PLAN, NULL, check, view, wasm, type ArrayType } from "./module.js";
import {
  DEFAULTS,
  planFor,
  settingsOf,
  type Method,
  type Options,
  type Settings,
} from "./settings.js";

/** The arrays that a batch gives, for each type of answer. One row gives a flag as a boolean. */
interface Arrays {
  flag: Uint8Array;
  byte: Uint8Array;
  float: Float32Array;
  int: Int32Array;
  count: Uint32Array;
}
type Type = keyof Arrays;

const ARRAYS: Record<Type, ArrayType<TypedArray> & { name: string }> = {
  flag: Uint8Array,
  byte: Uint8Array,
  float: Float32Array,
  int: Int32Array,
  count: Uint32Array,
};

export const FLAG = "flag" as const;
export const BYTE = "byte" as const;
export const COUNT = "count" as const;
export const FLOAT = "float" as const;
export const INT = "int" as const;

export type Kernel = HM.Functions["kernel_point"];

/** A row of a table of queries. */
export interface Spec extends RowRules {
  /** One type, or a function that joins several parts, whose defaults are their types. */
  answer: Type | (() => Record<string, Type>);
  /** Its methods beside "exact". */
  methods?: readonly Method[];
  options?: readonly (keyof Options)[];
  /** Its columns are integers. */
  isWhole?: boolean;
  /** What the library's statuses mean here. */
  causes?: Record<number, string>;
}

type AnswerOf<S extends Spec> = S["answer"] extends () => infer Parts ? Parts : S["answer"];
type One<A> = A extends "flag" ? boolean : A extends Type ? number : { [K in keyof A]: One<A[K]> };
type Many<A> = A extends Type ? Arrays[A] : { [K in keyof A]: Many<A[K]> };
type Out<A> = A extends Type ? Arrays[A] : { [K in keyof A]?: Out<A[K]> };
type Among<List> = List extends readonly (infer Item)[] ? Item : never;

export type OptionsOf<S extends Spec> = Pick<Options, Among<S["options"]> & keyof Options> & {
  /** Default "exact". */
  method?: "exact" | Among<S["methods"]>;
};

export type BatchOptionsOf<S extends Spec> = OptionsOf<S> & {
  /** Where to write the answers, or some of their parts. An input may be written over. */
  out?: Out<AnswerOf<S>>;
};

/** A query as users call it: numbers give numbers, and arrays give arrays. */
export interface Call<S extends Spec, First extends unknown[] = []> {
  (...row: [...First, ...Spread<S["columns"], number>, options?: OptionsOf<S>]): One<AnswerOf<S>>;
  (
    ...rows: [...First, ...Spread<S["columns"], Numbers>, options?: BatchOptionsOf<S>]
  ): Many<AnswerOf<S>>;
}
type Spread<Names extends readonly unknown[], T> = { -readonly [K in keyof Names]: T };

/** What a call has beside its rows and options. */
export interface Extras {
  /** A second mask, or a polygon. */
  other?: Handle;
  /** An edit's fill, or the length of the lists. */
  number?: number;
  /** A scan's beams, or a body's corners. */
  lists?: Float32Array[];
  /** Each row has `number` answers. */
  isWide?: boolean;
}

const NO_EXTRAS: Extras = {};
const ROWS = wasm.column_rows();

const viewColumns = (types: Type[], addressOf: (number: number) => number) =>
  types.map((type, k) => view(ARRAYS[type], addressOf(k), ROWS));

export class Query {
  readonly #kernel: Kernel;
  readonly #spec: Spec;
  readonly #names: readonly string[];
  readonly #isWhole: boolean;
  readonly #methods: readonly Method[];
  readonly #options: readonly string[];
  readonly #types: Type[];
  readonly #isFlag: boolean;
  /** For an answer with several parts: their names, and what joins them. */
  readonly #parts?: string[];
  readonly #join?: (...parts: unknown[]) => object;
  /** Views of the module's columns. */
  #inputs: TypedArray[] = [new Float32Array()];
  #answers: TypedArray[] = [];

  constructor(kernel: Kernel, spec: Spec) {
    const { answer, methods = [], options = [] } = spec;
    this.#kernel = kernel;
    this.#spec = spec;
    this.#names = spec.columns;
    this.#isWhole = spec.isWhole ?? false;
    this.#methods = ["exact", ...methods];
    this.#options = ["method", ...options, "out"];
    this.#isFlag = answer === "flag";
    if (typeof answer === "string") {
      this.#types = [answer];
    } else {
      this.#types = Object.values(answer());
      this.#parts = Object.keys(answer());
      this.#join = answer as () => object;
    }
  }

  settings(options: unknown): Settings {
    return options === undefined ? DEFAULTS : settingsOf(options, this.#options, this.#methods);
  }

  /** `values` starts with a number or an array for each column. */
  ask(subject: Handle | null, values: unknown[], settings = DEFAULTS, extras = NO_EXTRAS): unknown {
    if (settings.out !== undefined || extras.isWide || !this.#putRow(values)) {
      return this.#askBatch(subject, values, settings, extras);
    }
    const isValid = this.#run(subject, settings, extras, 1);
    const answers = this.#takeRow();
    if (isValid) return answers;
    throw Object.assign(invalidRow(this.#spec, this.#inputs, 0, 1), { answers });
  }

  /** `ask` with no options or extras. It is small, so that the compiler inlines it in a loop. */
  askPlainly(subject: Handle | null, values: unknown[]): unknown {
    if (this.#putRow(values)) {
      const status = this.#kernel(DEFAULT_PLAN, subject?.address ?? NULL, NULL, 0, 1);
      this.#renewViews();
      if (status === HM.OK) return this.#takeRow();
    }
    return this.ask(subject, values);
  }

  /** The views are empty once the module's memory has grown. */
  #renewViews(): void {
    if (this.#inputs[0].length > 0) return;
    const types = this.#names.map(() => (this.#isWhole ? "int" : "float"));
    this.#inputs = viewColumns(types, wasm.input_column);
    this.#answers = viewColumns(this.#types, wasm.answer_column);
  }

  /** Whether the values were all numbers of the right kind. */
  #putRow(values: unknown[]): boolean {
    this.#renewViews();
    const inputs = this.#inputs;
    for (let k = 0; k < inputs.length; k++) {
      const value = values[k];
      if (typeof value !== "number" || (this.#isWhole && !isInt32(value))) return false;
      inputs[k][0] = value;
    }
    return true;
  }

  #takeRow(): unknown {
    const all = this.#answers;
    if (!this.#join) return this.#isFlag ? all[0][0] !== 0 : all[0][0];
    return this.#join(...all.map((part) => part[0]));
  }

  /** Runs the kernel on the rows in the module's columns, and says whether all were valid. */
  #run(subject: Handle | null, settings: Settings, extras: Extras, count: number): boolean {
    const { number = 0, lists } = extras;
    lists?.forEach((list, k) => view(Float32Array, wasm.list_column(k), ROWS).set(list));
    const plan = settings === DEFAULTS ? DEFAULT_PLAN : planFor(settings, number);
    const other = (extras.other ?? settings.platforms)?.address ?? NULL;
    const status = this.#kernel(plan, subject?.address ?? NULL, other, number, count);
    if (status > HM.INVALID_ROWS) check(status, this.#spec.causes);
    this.#renewViews();
    return status === HM.OK;
  }

  /** The arrays for a batch's answers: those in `out`, and new ones for the rest. */
  #outputs(out: unknown, length: number): TypedArray[] {
    const given = this.#parts && out !== undefined ? known(out, this.#parts) : undefined;
    return this.#types.map((type, k) => {
      const part = this.#parts?.[k];
      const array = part ? (given as Record<string, unknown> | undefined)?.[part] : out;
      const Type = ARRAYS[type];
      if (array === undefined) return new Type(length);
      const name = part ? `out.${part}` : "out";
      if (arrayKind(array) !== Type.name) throw wrongType(name, `a ${Type.name}`, array);
      checkLength(name, array as TypedArray, length);
      return array as TypedArray;
    });
  }

  #askBatch(subject: Handle | null, values: unknown[], settings: Settings, extras: Extras) {
    let inputs = this.#names.map((name, k) => column(name, values[k], this.#isWhole));
    const rows = rowsOf(...inputs);
    inputs.forEach(
      (input, k) => typeof input === "number" || checkLength(this.#names[k], input, rows),
    );
    const width = extras.isWide ? extras.number! : 1;
    const outputs = this.#outputs(settings.out, rows * width);
    const most = Math.floor(ROWS / width);
    if (rows > most) inputs = inputs.map((input) => apartFrom(outputs, input));

    let error: InvalidRowError | undefined;
    for (let first = 0; first < rows; first += most) {
      const count = Math.min(most, rows - first);
      this.#renewViews();
      const slots = this.#inputs;
      inputs.forEach((input, k) => {
        if (typeof input === "number") slots[k].fill(input, 0, count);
        else slots[k].set(count === rows ? input : input.subarray(first, first + count));
      });
      if (!this.#run(subject, settings, extras, count)) {
        error ??= invalidRow(this.#spec, this.#inputs, first, count);
      }
      outputs.forEach((output, k) => {
        output.set(this.#answers[k].subarray(0, count * width), first * width);
      });
    }
    const answers = this.#join ? this.#join(...outputs) : outputs[0];
    if (error) throw Object.assign(error, { answers });
    return answers;
  }
}

/** An input, or a copy of it if earlier rows' answers could be written over its later rows. */
function apartFrom(outputs: TypedArray[], input: Column): Column {
  if (typeof input === "number") return input;
  const overlaps = (output: TypedArray) =>
    output !== input &&
    output.buffer === input.buffer &&
    output.byteOffset < input.byteOffset + input.byteLength &&
    input.byteOffset < output.byteOffset + output.byteLength;
  return outputs.some(overlaps) ? new Float64Array(input) : input;
}
