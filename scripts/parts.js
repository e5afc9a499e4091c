// V8 reads all of a file before it runs any of it, which for `diff` takes longer than comparing two small schemas. So
// the code that most runs never reach is moved out of its bundle, into parts that load when they are first used.
import { parse } from "@babel/parser";
import { getOuterBindingIdentifiers, isFunction, isReferenced, traverse } from "@babel/types";

/** Whether a function stands where it may be called at once: as what is called, or as the argument of `map` or the like. */
const isCallback = ({ node, key }) =>
  key === "callee" || (key === "arguments" && node.callee.type === "MemberExpression");

/** The names that a statement refers to, in order. One is eager if it may be needed as soon as the statement runs. */
function usesIn(statement) {
  const uses = [];
  traverse({ type: "Program", body: [statement] }, (node, ancestors) => {
    const [parent, grandparent] = [ancestors.at(-1)?.node, ancestors.at(-2)?.node];
    if (node.type !== "Identifier" || !isReferenced(node, parent, grandparent)) return;
    const isEager = !ancestors.some(({ node }, index) => isFunction(node) && !isCallback(ancestors[index - 1]));
    uses.push({ name: node.name, start: node.start, end: node.end, isEager, isShorthand: parent.shorthand });
  });
  return uses.sort((a, b) => a.start - b.start);
}

/** Each top-level statement, with the file that it goes to, the names that it declares and those that it uses. */
function placeStatements(body, main, parts) {
  let path = "";
  const statements = body.map((node) => {
    path = node.leadingComments?.findLast(({ value }) => /^ \S+$/.test(value))?.value.trim() ?? path;
    const names = Object.keys(getOuterBindingIdentifiers(node));
    const part = names.length > 0 && Object.keys(parts).find((file) => parts[file].test(path));
    return { node, names, uses: usesIn(node), file: part || main };
  });
  const declaring = new Map(statements.flatMap((statement) => statement.names.map((name) => [name, statement])));
  // What the main file needs while it loads stays in it, with all that this needs.
  const needed = statements.flatMap(({ file, uses }) => uses.filter(({ isEager }) => isEager && file === main));
  for (const { name } of needed) {
    const statement = declaring.get(name);
    if (statement === undefined || statement.file === main) continue;
    statement.file = main;
    needed.push(...statement.uses);
  }
  return { statements, fileOf: (name) => declaring.get(name)?.file };
}

/**
 * Splits a bundle that esbuild has not minified: there a comment with its path starts each module, and no inner name
 * hides a top-level one. `parts` has a pattern of paths for each part's file. Gives the code of `main` and of each part.
 * `minify` is given scripts, and so leaves their top-level names, which stack traces show.
 */
export async function splitIntoParts(bundled, main, parts, minify) {
  const bundle = bundled.replaceAll("import.meta", "importMeta");
  const { body } = parse(bundle, { sourceType: "module" }).program;
  const exporting = body.pop();
  const { statements, fileOf } = placeStatements(body, main, parts);
  const loaders = new Map(Object.keys(parts).map((file, index) => [file, `loadPart${index}`]));
  const units = new Map(
    [main, ...loaders.keys()].map((file) => [file, { code: "", imports: new Set(["importMeta"]), exports: new Set() }]),
  );
  for (const { node, uses, file } of statements) {
    const unit = units.get(file);
    let offset = node.start;
    for (const { name, start, end, isShorthand } of uses) {
      const home = fileOf(name) ?? file;
      if (home === file) continue;
      unit.imports.add(loaders.get(home) ?? name);
      if (home === main) continue;
      units.get(home).exports.add(name);
      unit.code += `${bundle.slice(offset, start)}${isShorthand ? `${name}: ` : ""}(0, ${loaders.get(home)}().${name})`;
      offset = end;
    }
    unit.code += `${bundle.slice(offset, node.end)}\n`;
  }

  const output = { [main]: `var importMeta = import.meta;\n${await minify(units.get(main).code)}` };
  for (const [file, loader] of loaders) {
    const { code, imports, exports } = units.get(file);
    const part = `process.getBuiltinModule("node:module").createRequire(import.meta.url)("./${file}")`;
    // The parentheses tell V8 to compile the function as it reads it, and so to read it once.
    output[file] =
      `"use strict"; module.exports = (function ({ ${[...imports]} }) { ${await minify(code)} return { ${[...exports]} }; });`;
    // The loaders come last, so that one which is called before the shared variables have their values fails at once.
    output[main] += `var ${loader}Result, ${loader} = () => (${loader}Result ??= ${part}({ ${[...imports]} }));\n`;
  }
  return { ...output, [main]: output[main] + bundle.slice(exporting.start) };
}
