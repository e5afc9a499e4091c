/** A fault in what the user supplied, whose message says all there is to say. The command exits 2, with no trace. */
export class InputError extends Error {
  override name = "InputError";
}
