import { InputError } from "../json/input-error.js";
import { formatLocation, type SourceLocation } from "./location.js";

/** A schema that cannot be read: bad syntax, an invalid keyword, an unknown dialect or a dangling reference. */
export class SchemaError extends InputError {
  override name = "SchemaError";

  constructor(
    readonly location: SourceLocation,
    readonly reason: string,
  ) {
    super(`${formatLocation(location)}: ${reason}`);
  }
}
