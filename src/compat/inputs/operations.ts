import type { ComparisonOptions } from "../options.js";
import { compareToolPairs, type ToolPair } from "./tools/pairs.js";

export { Tool as Operation } from "./tools/tool.js";

type Pair = Omit<ToolPair, "findings"> & { notices: ToolPair["findings"] };

export function compareOperations(pairs: Pair[], file: string, options: ComparisonOptions) {
  const renamed = pairs.map((pair) => ({ ...pair, findings: pair.notices }));
  return compareToolPairs(renamed, file, options);
}
