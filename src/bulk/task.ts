import type { InputForm } from "./input/scanner.js";
import type { Batch } from "./input/splitter.js";

export interface Task extends Batch {
  /** The name and the form of the file that the batch is from. */
  file: string;
  form: InputForm;
}

/** The work on one batch. It runs on any thread, so its result is plain data. */
export type Processor<Result> = (task: Task) => Result;

/** A result, and the memory of its batch, which the result may point into. */
export interface Done<Result> {
  result: Result;
  slab: ArrayBuffer;
}
