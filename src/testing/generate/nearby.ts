import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import { isData } from "../space/declared.js";
import type { Space } from "../space/space.js";
import { numberLine } from "./numbers.js";
import { UNDECLARED_NAMES } from "./objects.js";

/** Characters that code strips or folds. */
const INSERTIONS = [" ", "  ", "\n", "\r\n", "\t", "-", "_", "'", "&", "<b>", "é", "😀"];
/** What code joins a list of strings with. */
const SEPARATORS = [",", ", ", " ", ";", "|", "/", ".", "\n"];
/** How many characters of a string are changed one by one: enough for a date and time, or a UUID. */
const POSITIONS = 40;
/** A string or list this long has only a cut to show that a short one does not. */
const LONG = 200;

/** Values that differ from `value` as little as rounding, cutting or tidying would take away. Not all are valid. */
export function nearby(space: Space, value: JsonValue): JsonValue[] {
  if (typeof value === "string") {
    return value.length > LONG
      ? tailEdits(value)
      : [...tailEdits(value), ...tidyingEdits(value), ...characterEdits(value)];
  }
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") {
    const { step } = numberLine(space.around(value));
    const steps = step === undefined ? [1, 0.1, 0.001, 1e-6, 1e-9, 1e-11] : [step];
    return [0 - value, ...steps.flatMap((by) => [value + by, value - by]).map((next) => Number(next.toPrecision(15)))];
  }
  if (value === null) return [];
  if (isJsonObject(value)) return keyEdits(space.around(value), value);
  const [first, second] = value;
  if (first === undefined) return [];
  const joins = typeof first === "string" && typeof second === "string" && value.length < LONG ? SEPARATORS : [];
  return [
    ...tailEdits(value),
    ...[value.slice(1), [first, ...value], value.toReversed()],
    ...joins.map((separator) => value.toSpliced(0, 2, `${first}${separator}${second}`)),
  ];
}

/** Changes at the very end, which a cut hides. */
export function tailEdits(value: string | JsonValue[]): JsonValue[] {
  if (typeof value !== "string") return [value.slice(0, -1), [...value, ...value.slice(-1)]];
  const stem = value.slice(0, (value.codePointAt(value.length - 2) ?? 0) > 0xffff ? -2 : -1);
  return [stem, `${value}a`, `${value}1`, stem + successor(value.slice(stem.length))];
}

function tidyingEdits(text: string): string[] {
  const [first = ""] = text;
  return [
    ...[text.toUpperCase(), text.toLowerCase(), text.normalize("NFD"), ` ${text}`, `${text} `, `${text}/`, `0${text}`],
    ...(first === "" ? [] : INSERTIONS).map((insertion) => first + insertion + text.slice(first.length)),
  ];
}

function characterEdits(text: string): string[] {
  const edits = [];
  for (let index = 0; index < Math.min(text.length, POSITIONS); index++) {
    if (/[a-z\d]/i.test(text.charAt(index)))
      edits.push(text.slice(0, index) + successor(text.charAt(index)) + text.slice(index + 1));
  }
  return edits;
}

/** Another character of the same class, so that a pattern or format is likely to accept it too. */
function successor(character: string): string {
  if (character >= "0" && character <= "9") return character === "1" ? "2" : "1";
  if (character >= "A" && character <= "Z") return character === "B" ? "C" : "B";
  return character === "b" ? "c" : "b";
}

/** For a record, a key that it does not declare. For a map, an entry under another key, and under both. */
function keyEdits(here: Space, object: JsonObject): JsonValue[] {
  const undeclared = UNDECLARED_NAMES[0] as string;
  const edits: JsonValue[] = [{ ...object, [undeclared]: "a" }];
  const name = Object.keys(object).find((key) => !here.names.has(key) && isData(here, key));
  if (name === undefined) return edits;
  const { [name]: entry = null, ...rest } = object;
  for (const key of [...tailEdits(name), ...tidyingEdits(name), `_${name}`] as string[]) {
    if (!Object.hasOwn(object, key) && !here.names.has(key)) edits.push({ ...rest, [key]: entry });
  }
  return edits;
}
