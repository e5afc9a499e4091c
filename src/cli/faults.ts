/** Whether the message says all there is to say: an `InputError`, or the system's error about a file. */
export function isUsersFault(error: unknown): error is Error {
  return error instanceof Error && ("syscall" in error || extendsInputError(error));
}

/** By name, since the frame, a command and a user's migration may each have their own copy of the class. */
function extendsInputError(object: object | null): boolean {
  return (
    object !== null && (object.constructor.name === "InputError" || extendsInputError(Object.getPrototypeOf(object)))
  );
}
