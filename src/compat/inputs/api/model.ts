import type { DialectName } from "../../../schema/options.js";
import type { Part } from "../part.js";
import type { UnreadParts } from "./unread.js";

// What every kind of API description is read into. The service is whoever the description is about.

/** The service receives an `input`, which may only widen. It sends an `output`, which may only narrow. */
export type Flow = "input" | "output";

/** The method of what stands for a path whose operations could not be read. */
export const ANY_METHOD = "*";

export interface Operation {
  /** What pairs it with its other version: the path without its parameters' names, and then the method or action. */
  readonly key: string;
  /** As reports show it, such as `POST /orders`. */
  readonly name: string;
  readonly part: Part;
  /** All that it is read from: its own object, and what it inherits. */
  readonly sources: readonly Part[];
  /** Absent for messaging. */
  readonly method?: string;
  /** The path, address or URL, with `{name}` for each parameter. */
  readonly address: string;
  /** The way that its request or its messages travel. */
  readonly flow: Flow;
  readonly servers: readonly Server[];
  readonly unread: UnreadParts;
  /** Set where only its channel is described, so that it stands for a use which nobody promised. */
  readonly isImplied?: boolean;
  /** Reads what travels, which most operations never need, since their sources are unchanged. Throws for a fault. */
  readonly read?: (() => Traffic) | undefined;
  /** Its callbacks and replies. They are read on demand, since a callback may refer to itself. */
  followUps(): Operation[];
}

/** The rest of an operation of which only the name is known. */
export const NOTHING_READ = { servers: [], read: undefined, followUps: (): Operation[] => [] };

export interface Traffic {
  /** What starts the operation: an HTTP request, or the messages on a channel. */
  readonly request: Message;
  /** By status: a code, a range such as `4XX`, or `default`. */
  readonly responses: ReadonlyMap<string, Message>;
}

export interface Message {
  readonly flow: Flow;
  readonly part: Part;
  /** By place and then by name, or by position in the path. */
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** The alternatives for its content. Absent where they could not be read. */
  readonly bodies: readonly Body[] | undefined;
  readonly isBodyRequired: boolean;
}

export interface Parameter {
  /** `path`, `query`, `querystring`, `header` or `cookie`. */
  readonly place: string;
  readonly name: string;
  readonly part: Part;
  readonly isRequired: boolean;
  readonly schema: Schema;
  readonly encoding: Encoding;
  /** Set where the specification says that the parameter does not count. */
  readonly isIgnored?: boolean;
}

/** How a value is written as text. */
export interface Encoding {
  /** `simple`, `label`, `matrix`, `form`, `cookie` or `deepObject`; or `content`, for a form's field that has none. */
  readonly style: string;
  readonly explode: boolean;
  /** What stands between the items of a list that is not exploded. */
  readonly delimiter: string;
  /** Set where the value is first written in a media type. */
  readonly mediaType?: string | undefined;
  /** Which of `allowEmptyValue` and `allowReserved` are on. */
  readonly allowances?: readonly string[];
}

export interface Body {
  readonly part: Part;
  /** Empty where a message names none. */
  readonly mediaType: string;
  readonly schema: Schema;
  /** For each item of a stream. */
  readonly itemSchema?: Schema;
  /** For the fields of a form that have one of their own. */
  readonly encodings?: ReadonlyMap<string, Encoding>;
  /** For messaging: the names that the message goes by, and the schema of its headers. */
  readonly names?: readonly string[];
  readonly headers?: Schema | undefined;
}

/** A schema that is not compiled until it is known to have changed. With no value, it accepts anything. */
export interface Schema {
  readonly part: Part;
  readonly dialect: DialectName;
}

export interface Server {
  readonly part: Part;
  /** With `{name}` for each variable. Empty where a description names no server, and so leaves it open. */
  readonly url: string;
  readonly variables: ReadonlyMap<string, Part>;
  /** The ways to be let in. Each needs all of its credentials, so an empty one lets anyone in. */
  readonly security: readonly (readonly Credential[])[];
  readonly securityPart: Part;
  /** For messaging: its bindings and its protocol's version, which pass only as they are. */
  readonly settings?: Part;
}

export interface Credential {
  /** The scheme's name in the description, which may change freely. */
  readonly name: string;
  /** What a client presents, and where. */
  readonly kind: string;
  /** OAuth's flows, and the URLs of each. */
  readonly flows: readonly string[];
  readonly scopes: readonly string[];
  /** The scopes that a client may ask for, each after its flow. */
  readonly available: readonly string[];
}

export function opposite(flow: Flow): Flow {
  return flow === "input" ? "output" : "input";
}

const PARAMETER = /\{([^{}]*)\}/g;

export function withoutNames(template: string): string {
  return template.replace(PARAMETER, "{}");
}

export function namesIn(template: string): string[] {
  return [...template.matchAll(PARAMETER)].map(([, name]) => name as string);
}

export function fillIn(template: string, valueFor: (name: string) => string): string {
  return template.replace(PARAMETER, (_, name: string) => valueFor(name));
}
