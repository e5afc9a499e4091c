/** What a user's function returned, unless that is a promise. */
export function synchronous(result: unknown): unknown {
  if (!(result instanceof Promise)) return result;
  result.catch(() => undefined); // Reported as this failure, and not again as an unhandled rejection.
  throw new TypeError("it returned a promise, and must be synchronous");
}
