import type { Description } from "../api/description.js";
import type { Body, Message, Parameter, Server, Unread } from "../api/model.js";
import type { Part } from "../part.js";

/** The operation that is being read. */
export interface Context {
  readonly description: Description;
  readonly operation: Part;
  readonly unread: Map<string, Unread>;
}

/** What Swagger 2.0 and OpenAPI 3 write differently. */
export interface Spelling {
  /** The values of `in` that describe the body. */
  readonly bodyPlaces: readonly string[];
  /** The steps to the security schemes. */
  readonly securitySchemes: readonly string[];
  parameter(context: Context, part: Part, place: string, name: string, isInResponse?: boolean): Parameter;
  requestBody(context: Context, parameters: readonly Part[]): Pick<Message, "bodies" | "isBodyRequired">;
  responseBodies(context: Context, response: Part): Body[];
  servers(description: Description, operation: Part, ofPath: Part): Pick<Server, "part" | "url" | "variables">[];
}
