import type { Description } from "../api/description.js";
import type { Body, Message, Parameter, Server } from "../api/model.js";
import type { UnreadParts } from "../api/unread.js";
import type { Part } from "../part.js";

/** The operation that is being read. */
export interface Context {
  readonly description: Description;
  readonly operation: Part;
  readonly unread: UnreadParts;
}

/** What Swagger 2.0 and OpenAPI 3 write differently. */
export interface Spelling {
  /** The values of `in` that describe the body. */
  readonly bodyPlaces: readonly string[];
  /** The keys that may hold an object or a list, in an operation and in a response. */
  readonly operationKeys: readonly string[];
  readonly responseKeys: readonly string[];
  parameter(context: Context, part: Part, place: string, name: string, isInResponse?: boolean): Parameter;
  requestBody(context: Context, parameters: readonly Part[]): Pick<Message, "bodies" | "isBodyRequired">;
  responseBodies(context: Context, response: Part): Body[];
  servers(context: Context, ofPath: Part): Pick<Server, "part" | "url" | "variables">[];
}
