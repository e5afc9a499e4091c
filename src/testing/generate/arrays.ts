import { jsonKey } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Space } from "../space/space.js";
import { type Draw, type Random, share } from "./random.js";

/** How often an item is drawn again because an equal one is there already. */
const DUPLICATES = 12;

export function drawArray(space: Space, drawOf: (space: Space) => Draw): Draw {
  const [minItems, most] = space.range("Items");
  const unique = space.nodes.some((node) => node.uniqueItems);
  const contained = space.nodes.flatMap((node) =>
    node.contains ? Array.from({ length: node.minContains ?? 1 }, () => node.contains as SchemaNode) : [],
  );
  const least = Math.min(most, Math.max(minItems, contained.length));

  return (random, size) => {
    const length = lengthWithin(random, least, most, size);
    const itemSize = share(size, 1, length);
    const firstContained = contained.length > 0 ? random.nextInt(0, Math.max(0, length - contained.length)) : length;
    const items: JsonValue[] = [];
    const seen = new Set<string>();
    for (let duplicates = 0; items.length < length && duplicates <= DUPLICATES; ) {
      const demand = items.length >= firstContained ? contained[items.length - firstContained] : undefined;
      const itemSpace = space.child(items.length);
      const item = drawOf(demand ? itemSpace.and(demand) : itemSpace)(random, itemSize + duplicates);
      if (item === undefined) break;
      duplicates = unique && seen.size === seen.add(jsonKey(item)).size ? duplicates + 1 : 0;
      if (duplicates === 0) items.push(item);
    }
    return items.length < minItems ? undefined : items;
  };
}

function lengthWithin(random: Random, least: number, most: number, size: number): number {
  if (size <= 0 || least >= most) return least;
  const roll = random.nextInt(0, 19);
  if (roll < 2) return least;
  if (roll < 4 && most - least <= size) return most;
  return random.nextInt(Math.max(least, 1), Math.min(most, least + Math.min(size, roll === 4 ? 50 : 3)));
}
