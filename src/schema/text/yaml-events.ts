import { createRequire } from "node:module";
import type * as Yaml from "js-yaml";
import { MAX_NESTING, MAX_YAML_MARKS } from "./limits.js";
import { strayText } from "./mistakes.js";
import type { Tree } from "./tree.js";

/** The start of a line that begins with a closing bracket, unless it is the first line of a block scalar. */
const BEFORE_CLOSER = /^(?= *[\]}])(?<![|>][-+\d]*\s*)/gm;

/** The library is loaded on first use, since most runs read no YAML. */
export function loadYaml(): typeof Yaml {
  return createRequire(import.meta.url)("js-yaml");
}

/** The nodes of the tree's text or its skeleton, in order, each with its offsets. Throws `SchemaError` for bad YAML. */
export function eventsOf(tree: Tree, skeleton: string, yaml: typeof Yaml): Yaml.Event[] {
  const { text } = tree;
  const mark = /[?:](?=[\s,\]}])|- |[\r\n]+|[,[{]/g;
  for (let marks = 1; text.length > MAX_YAML_MARKS && mark.test(text); marks++) {
    if (marks > MAX_YAML_MARKS) {
      throw tree.error(mark.lastIndex, `a YAML file may have at most ${MAX_YAML_MARKS} lines, keys and items`);
    }
  }

  // YAML 1.2 wants a closing bracket indented further than its key. Most readers do not, and real files rely on that.
  // So the parser sees such lines one column to the right, and its offsets are moved back.
  const added: number[] = [];
  const indented = skeleton.replace(BEFORE_CLOSER, (_, index: number) => {
    added.push(index + added.length + 1);
    return " ";
  });
  // Offsets are asked for nearly in order, so the count of the columns added before each is kept from the last.
  let before = 0;
  const unmoved = (offset: number): number => {
    while (before < added.length && (added[before] as number) <= offset) before++;
    while (before > 0 && (added[before - 1] as number) > offset) before--;
    return offset - before;
  };
  try {
    const events = yaml.parseEvents(indented, { maxDepth: MAX_NESTING + 2 });
    if (added.length > 0) for (const event of events) moveBack(event, unmoved);
    return events;
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const offset = unmoved(error.mark?.position ?? 0);
    if (error.reason.includes("maxDepth")) throw tree.tooDeep(offset);
    // A slip often shows only on the next line.
    const slip =
      strayText(text, offset) ??
      strayText(text, text.lastIndexOf("\n", offset))?.replace(/^this line/, "the line above");
    throw tree.error(offset, `invalid YAML: ${slip ?? error.reason}`);
  }
}

/** An offset is -1 where the node has no such piece. The fields are spelt out, since a loop over their names is slow. */
function moveBack(event: Yaml.Event, unmoved: (offset: number) => number): void {
  if (!("anchorStart" in event)) return;
  if (event.anchorStart >= 0) {
    event.anchorStart = unmoved(event.anchorStart);
    event.anchorEnd = unmoved(event.anchorEnd);
  }
  if (!("tagStart" in event)) return;
  if (event.tagStart >= 0) {
    event.tagStart = unmoved(event.tagStart);
    event.tagEnd = unmoved(event.tagEnd);
  }
  if ("start" in event) event.start = unmoved(event.start);
  else if (event.valueStart >= 0) {
    event.valueStart = unmoved(event.valueStart);
    event.valueEnd = unmoved(event.valueEnd);
  }
}
