import { type JsonObject, type JsonValue, setOwn } from "../../json/value.js";
import { applicable } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT, STRING } from "../../schema/types.js";
import { patternsOf } from "../../view/children.js";
import { mentionedNames } from "../../view/declared.js";
import { isMap } from "../space/declared.js";
import { perSpace, type Space } from "../space/space.js";
import { type Draw, oneIn, pick, type Random, seeded, share } from "./random.js";

/**
 * The keys that an open record gets beside its own. They are names that no later version will declare: whether a
 * writer already sent such a name is an assumption that the gate states, not a fault of an upgrader.
 */
export const UNDECLARED_NAMES = ["x-undeclared", "undeclared ✓"];

/** Out of 8, how many of its optional properties an object gets. */
const DENSITIES = [0, 2, 4, 4, 4, 6, 8, 8];

/** The space of an object's keys. */
export const keySpace = perSpace((space) =>
  space.of(space.nodes.flatMap((node) => node.propertyNames ?? [])).ofType(STRING),
);

const commonKeys = perSpace((): (JsonValue | undefined)[] => []);

/** A member's space and draw are made when it is first drawn: a few samples reach little of a large schema. */
interface Member {
  name: string;
  required: boolean;
  space: Space | undefined;
  draw: Draw | undefined;
}

function allowsKey(space: Space, name: string): boolean {
  return space.nodes.every((node) => !node.propertyNames) || keySpace(space).accepts(name);
}

export function drawObject(space: Space, drawOf: (space: Space) => Draw): Draw {
  const [least, most] = space.range("Properties");
  const members = [...space.names]
    .filter((name) => space.required.has(name) || allowsKey(space, name))
    .map((name): Member => ({ name, required: space.required.has(name), space: undefined, draw: undefined }));
  const requiredCount = members.filter((member) => member.required).length;
  const otherNames = drawOtherNames(space, drawOf);

  return (random, size) => {
    // With many optional properties, the odds fall so that the object stays near its size.
    const odds = size <= 0 ? 0 : pick(random, DENSITIES) * Math.min(1, (size + 8) / (members.length - requiredCount));
    let room = most - requiredCount;
    const chosen = members.filter(({ required }) => required || (random.nextInt(0, 1023) < odds * 128 && room-- > 0));
    const others = otherNames(random, size, least - chosen.length).slice(0, Math.max(0, room));
    let nested = others.length;
    for (const member of chosen) {
      member.space ??= space.child(member.name);
      if (member.space.types & (ARRAY | OBJECT)) nested++;
    }
    const memberSize = share(size, Math.min(chosen.length, size / 2), nested);

    const object: JsonObject = {};
    for (const member of chosen) {
      member.draw ??= drawOf(member.space as Space);
      const value = member.draw(random, memberSize);
      if (value !== undefined) setOwn(object, member.name, value);
      else if (member.required) return undefined;
    }
    for (const name of others) {
      const value = drawOf(space.child(name))(random, Math.min(memberSize, isMap(space) ? size : 2));
      if (value !== undefined) setOwn(object, name, value);
    }
    return object;
  };
}

/** Draws keys that `properties` does not spell out: at least `wanted`, if the schema has any. */
function drawOtherNames(space: Space, drawOf: (space: Space) => Draw) {
  const patterns = patternsOf(space.nodes);
  const sources = patterns.map((pattern) => keySpace(space).and(space.universe.demand({ pattern })));
  const declaresKeys = applicable(keySpace(space).given).some((node) => node.values ?? node.pattern);
  if (declaresKeys || isMap(space)) sources.push(keySpace(space));
  const tested = mentionedNames(applicable(space.nodes.flatMap((node) => node.not ?? [])));
  const tolerated = [...UNDECLARED_NAMES, ...tested].filter(
    (name) => !space.names.has(name) && allowsKey(space, name) && space.child(name).types !== NO_TYPE,
  );
  // Most keys come from a few, since the engine builds a hidden class for each new one, at more than all other costs.
  const commonKey = (source: Space, seed: number): JsonValue | undefined => {
    const common = commonKeys(source);
    common[seed] ??= drawOf(source)(seeded(seed), 0);
    return common[seed];
  };

  return (random: Random, size: number, wanted: number): string[] => {
    const names: string[] = [];
    const count = sources.length === 0 ? 0 : Math.max(wanted, size > 0 ? random.nextInt(0, Math.min(size, 3)) : 0);
    while (names.length < count) {
      const source = pick(random, sources);
      const name =
        wanted > 0 || oneIn(random, 8) ? drawOf(source)(random, 0) : commonKey(source, random.nextInt(0, 11));
      if (typeof name !== "string" || space.names.has(name)) break;
      names.push(name);
    }
    if (tolerated.length > 0 && size > 0 && oneIn(random, 8)) names.push(pick(random, tolerated));
    return names;
  };
}
