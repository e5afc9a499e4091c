import fc from "fast-check";
import { jsonKey } from "../../../src/json/equal.js";
import { appendPointer } from "../../../src/json/pointer.js";
import { readYamlTree } from "../../../src/schema/text/yaml.js";
import { readYamlLines } from "../../../src/schema/text/yaml-lines.js";

const USUAL = ["", "", "a", "b c", "1", "'x'", '"y"', "|", "|-", "[a, 1]", "x # c"];
const ODD = String.raw`|+ > >- |2 # #c [ ] { } [] {} [a, [a,] {a:1} , : :a a:b a: ? - -1 -a --- ... " ' '' "\n" "a#b" a#b &x *x !!str ~ null 0x1F 1e3 .inf % @ < << = é 😀 \ 010 [a:b] [-1] [1e999]`;
const piece = fc.constantFrom(...ODD.split(" "), " ", "  ", "\t", "\u00a0", "\r", "a", "b");
const value = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...USUAL) },
  { weight: 1, arbitrary: fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join("")) },
);
const line = fc.tuple(
  fc.constantFrom(0, 0, 0, 0, 1, 2, 2, 2, 3, 4),
  fc.constantFrom(
    "K: ",
    "K: ",
    "K: ",
    "K: ",
    "K:",
    '"K": ',
    "- ",
    "- K: ",
    "-",
    "- - ",
    "-  K: ",
    "",
    "",
    "K : ",
    "VK: ",
  ),
  value,
  piece,
);

/** Short texts of keys, dashes and YAML's signs, at any indentation. Many are no YAML. */
export const yamlLike = fc
  .tuple(fc.array(line, { minLength: 1, maxLength: 5 }), fc.boolean())
  .map(([lines, isEnded]) => {
    const texts = lines.map(
      ([indent, lead, rest, odd], index) =>
        " ".repeat(index && indent) + lead.replace("K", `k${index}`).replace("V", odd) + rest,
    );
    return texts.join("\n") + (isEnded ? "\n" : "");
  });

/** How the reader of lines and the library differ on a text that the first one reads. */
export function disagreement(text: string) {
  const [ours, theirs] = [readYamlLines, readYamlTree].map((read) => {
    try {
      const tree = read(text, "a.yaml");
      const places = [];
      const visit = (each, pointer) => {
        // An empty item has no text to stand at.
        if (each !== null && each !== "") places.push(tree.locate(pointer));
        if (each?.constructor !== Object && !Array.isArray(each)) return;
        for (const [key, member] of Object.entries(each)) visit(member, appendPointer(pointer, key));
      };
      visit(tree.value, "");
      return `${jsonKey(tree.value)} ${JSON.stringify(places)}`;
    } catch (error) {
      return error.message;
    }
  });
  return ours === theirs ? undefined : { text, ours, theirs };
}
