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
  /** The keys that may hold an object or a list, in an operation and in a response. */
  readonly operationKeys: readonly string[];
  readonly responseKeys: readonly string[];
  parameter(context: Context, part: Part, place: string, name: string, isInResponse?: boolean): Parameter;
  requestBody(context: Context, parameters: readonly Part[]): Pick<Message, "bodies" | "isBodyRequired">;
  responseBodies(context: Context, response: Part): Body[];
  servers(description: Description, operation: Part, ofPath: Part): Pick<Server, "part" | "url" | "variables">[];
}

/** Notes the objects under keys that mean nothing there, such as `content` in Swagger. They may well be meant as schemas. */
export function noteStrays({ unread }: Context, part: Part, known: readonly string[]): void {
  for (const [key, member] of part.entries()) {
    if (typeof member.value !== "object" || member.value === null || known.includes(key) || key.startsWith("x-"))
      continue;
    const label = JSON.stringify(key);
    unread.set(label, {
      parts: [...(unread.get(label)?.parts ?? []), member],
      reason: "that key has no meaning there",
    });
  }
}
