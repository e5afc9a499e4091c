import { jsonEqual, jsonKey } from "../../json/equal.js";
import { isContainer } from "../../json/value.js";
import type { Kind } from "../kind.js";
import { copiesOf } from "../objects.js";
import type { MapValues } from "../operation.js";

export const map: Kind<MapValues> = {
  compile({ values }) {
    const table = values.map(([from, to]) => [from, copiesOf(to)] as const);
    const scalars = new Map<unknown, () => unknown>(table);
    const containers = table.filter(([from]) => isContainer(from));
    return (value) => {
      const fresh = isContainer(value) ? containers.find(([from]) => jsonEqual(from, value))?.[1] : scalars.get(value);
      return fresh === undefined ? value : fresh();
    };
  },

  /** A value that several became stays as it is: which of them it was is not known. */
  invert({ path, values, reason }) {
    const sources = new Map<string, number>();
    for (const [, to] of values) sources.set(jsonKey(to), (sources.get(jsonKey(to)) ?? 0) + 1);
    const single = values.filter(([, to]) => sources.get(jsonKey(to)) === 1);
    // A reason, with no two listed values meeting, says that they meet values which pass unlisted.
    if (single.length === 0 || (reason !== undefined && single.length === values.length)) return [];
    return [{ op: "map", path, values: single.map(([from, to]) => [to, from]) }];
  },
};
