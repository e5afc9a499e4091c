import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { ARRAY, BOOLEAN, NUMBER, OBJECT, STRING, type TypeSet } from "../../../schema/types.js";
import type { Encoding } from "./model.js";

/** For a form's field that names no style. An object in it is written as JSON. */
export const FIELD: Encoding = { style: "content", explode: true, delimiter: "," };
export const SIMPLE: Encoding = { style: "simple", explode: false, delimiter: "," };

export function isJson(mediaType: string | undefined): boolean {
  return /[/+]json\b/.test(mediaType ?? "");
}

export function isForm(mediaType: string): boolean {
  return /^(?:application\/x-www-form-urlencoded|multipart\/form-data)(?:;|$)/.test(mediaType);
}

/** In lower case, with its parameters in order. `charset` says nothing of the content's shape. */
export function normalizedMediaType(written: string): string {
  const [type = "", ...parameters] = written.toLowerCase().replace(/[\s"]/g, "").split(";");
  return [type, ...parameters.filter((each) => each !== "" && !each.startsWith("charset=")).sort()].join(";");
}

/** The ranges that cover a media type, the narrowest first. */
export function rangesOf(mediaType: string): string[] {
  const bare = mediaType.replace(/;.*/, "");
  return [bare, bare.replace(/\/.*\+/, "/*+"), bare.replace(/\/.*/, "/*"), "*/*"];
}

export function textOf(value: JsonValue): string {
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}

/** Percent-encodes. A lone surrogate has no encoding, and becomes the replacement character. */
export function escapeUri(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** A value as OpenAPI's styles write it, after RFC 6570. */
export function encode(name: string, given: JsonValue, encoding: Encoding, escaped = escapeUri): string {
  const { style, explode, delimiter, mediaType } = encoding;
  const quoted = style === "cookie" ? String : escaped;
  const inMediaType = (each: JsonValue): string => (isJson(mediaType) ? JSON.stringify(each) : textOf(each));
  const value = style === "content" ? [given].flat().map(inMediaType) : isJson(mediaType) ? inMediaType(given) : given;
  const text = (each: JsonValue): string => quoted(textOf(each));
  const members = isJsonObject(value)
    ? Object.entries(value).map(([key, each]) => [quoted(key), text(each)])
    : undefined;
  if (members && style === "deepObject") return members.map(([key, each]) => `${name}[${key}]=${each}`).join("&");
  const items = members?.flat() ?? (Array.isArray(value) ? value.map(text) : [text(value)]);
  const joined = items.join(delimiter === "," || delimiter === "|" ? delimiter : quoted(delimiter));
  const isNamed = style !== "simple" && style !== "label";
  const pieces =
    explode && members
      ? members.map((member) => member.join("="))
      : (explode && items.length > 0 ? items : [joined]).map((item) => (isNamed ? `${name}=${item}` : item));
  if (style === "label" || style === "matrix")
    return pieces.map((piece) => (style === "label" ? "." : ";") + piece).join("");
  return pieces.join(style === "simple" ? "," : style === "cookie" ? "; " : "&");
}

const PROBES: [TypeSet, JsonValue][] = [
  [ARRAY, ["a", "b"]],
  [OBJECT, { a: "b", c: "d" }],
  [STRING, "a"],
  [NUMBER | BOOLEAN, 1],
  [STRING, "a b"],
];

/** A value of one of these types that the two encodings write differently. `explode` is nothing to a scalar. */
export function tellingValue(old: Encoding, next: Encoding, types: TypeSet): JsonValue | undefined {
  return PROBES.find(([type, value]) => type & types && encode("n", value, old) !== encode("n", value, next))?.[1];
}
