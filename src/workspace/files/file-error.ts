import { getSystemErrorMap } from "node:util";
import { InputError } from "../../json/input-error.js";

/** A failed system call in the system's own words, such as "Cannot write out.jsonl: no space left on device". */
export function fileError(action: string, name: string, error: unknown): unknown {
  const { errno, syscall } = error as NodeJS.ErrnoException;
  const reason = syscall === undefined || errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return reason === undefined ? error : new InputError(`Cannot ${action} ${name}: ${reason}`, { cause: error });
}

export function attempt<T>(action: string, name: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw fileError(action, name, error);
  }
}

/** What `work` gives, or nothing where an input that it needs is missing or faulty. Any other error is thrown. */
export function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
