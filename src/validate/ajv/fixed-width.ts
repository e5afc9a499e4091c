// Codes such as `^[A-Z]{3}-\d{4}$` are compared in place, in less time than a regular expression takes to start.
import { _, type Code, or, type SchemaObject } from "ajv";
import { ACCEPTED, Automaton, INITIAL, REJECTED } from "../../automata/automaton.js";
import type { CharSet } from "../../automata/char-set.js";
import { parsed } from "../../automata/matcher.js";
import { STRING } from "../../schema/types.js";
import { step, type Writer } from "./step.js";

/** In longer texts, the regular expression catches up. */
const MOST_CHARACTERS = 12;
const LONGEST_SOURCE = 100;
const ASCII_END = 128;

/** Gives nothing for a pattern of any other kind. */
export function fixedWidthStep(source: string): SchemaObject | undefined {
  const places = placesOf(source);
  return places && step((writer) => writer.gen.if(writer.is(STRING), () => writePlaces(writer, places)));
}

/** The ASCII characters that a pattern allows at each place, if that is all that it says. */
function placesOf(source: string): CharSet[] | undefined {
  const { syntax, upper, lower } = parsed(source);
  if (syntax === undefined || upper !== lower || source.length > LONGEST_SOURCE) return undefined;
  const automaton = new Automaton(upper);
  const { classes } = automaton.alphabet;
  const places: CharSet[] = [];
  for (let state = INITIAL; state !== ACCEPTED && places.length <= MOST_CHARACTERS; ) {
    const targets = classes.map((_set, charClass) => automaton.next(state, charClass));
    const [next, other] = new Set(targets.filter((target) => target !== REJECTED));
    if (automaton.accepts(state)) return next === undefined ? places : undefined;
    const allowed = classes.filter((_set, charClass) => targets[charClass] === next).flat();
    if (next === undefined || other !== undefined || allowed.some((bound) => bound > ASCII_END)) return undefined;
    places.push(allowed);
    state = next;
  }
  return undefined;
}

function writePlaces(writer: Writer, places: readonly CharSet[]): void {
  const { gen, data } = writer;
  writer.demand(_`${data}.length === ${places.length}`);
  places.forEach((bounds, index) => {
    const unit = gen.const("unit", _`${data}.charCodeAt(${index})`);
    const ranges: Code[] = [];
    for (let at = 0; at < bounds.length; at += 2)
      ranges.push(_`${unit} >= ${bounds[at]} && ${unit} < ${bounds[at + 1]}`);
    writer.demand(or(...ranges));
  });
}
