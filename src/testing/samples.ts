import type { JsonValue } from "../json/value.js";
import type { Model } from "../runtime/model.js";
import type { SchemaNode } from "../schema/node.js";
import { cover } from "./cover/cover.js";
import { drawAgreed } from "./generate/admitted.js";
import { samplerOf, someValue } from "./generate/find.js";
import { spoil } from "./generate/invalid.js";
import { seeded } from "./generate/random.js";
import { spaceOf } from "./space/space.js";

/** An endless run of valid, or just invalid, artifacts. A seed always gives the same run. */
export function* randomSamples(schema: SchemaNode, seed: number, invalid: boolean, model?: Model): Iterable<JsonValue> {
  const space = spaceOf(schema);
  const [sample, random] = [samplerOf(space), seeded(seed)];
  const draw = () => (invalid ? spoil(space, sample(random), random) : sample(random));
  for (;;) yield drawAgreed(model, !invalid, draw);
}

/** The artifacts of the directed pass, and what they cover. */
export function coveringSamples(schema: SchemaNode): ReturnType<typeof cover> {
  const space = spaceOf(schema);
  someValue(space);
  return cover(space);
}
