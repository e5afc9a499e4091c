import { InputError } from "../../../json/input-error.js";
import { appendPointer } from "../../../json/pointer.js";
import { isPlain } from "../../../json/value.js";
import { derive, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING, type TypeSet, typeOf } from "../../../schema/types.js";
import { type Alternative, alternativesOf } from "../../../view/alternatives.js";
import { childSchemas, longestPrefix } from "../../../view/children.js";
import { setKeyOf } from "../../../view/parts.js";
import { accepts } from "../../document.js";
import { assertsItself, lossesOf } from "./keywords.js";
import type { Subset } from "./subset.js";
import { descriptionOf, type Slot, type Unexpressed, type Variant } from "./variant.js";

/** Works out what strict mode can say about each place in a schema, and notes what it cannot. */
export function plan(root: SchemaNode, subset: Subset): { slot: Slot; unexpressed: Unexpressed[] } {
  const variants = new Map<string, Variant>();
  const unexpressed = new Map<string, Unexpressed>();
  const unfilled: [Variant, string][] = [];

  function note(path: string, keyword: string, message: string): void {
    unexpressed.set(`${keyword} ${path} ${message}`, { path, keyword, message });
  }

  function slotOf(alternatives: Alternative[], path: string): Slot {
    const found = new Set(alternatives.flatMap((alternative) => variantsOf(alternative, path)));
    for (const variant of found) variant.uses++;
    // A description that only one branch has describes that branch, not the place.
    const shared = alternatives[0]?.nodes.filter((node) => alternatives.every(({ nodes }) => nodes.includes(node)));
    return { variants: [...found], description: descriptionOf(shared ?? []) };
  }

  function variantsOf({ nodes: all, types, values }: Alternative, path: string): Variant[] {
    if (all.some(({ oneOf }) => oneOf)) note(path, "oneOf", "Sent as anyOf: a value may match several branches.");
    const nodes = all.filter(assertsItself);
    const shaped = (OBJECT | ARRAY) & types;
    // `{}` admits every object and array, which strict mode cannot say. An empty `{}` would be a poor stand-in.
    const untyped = values === undefined && types & NUMBER && types & STRING && shaped === (OBJECT | ARRAY);
    return [OBJECT, ARRAY, STRING, NUMBER, BOOLEAN, NULL].flatMap((family) => {
      const type = types & family;
      if (type === 0) return [];
      if (untyped && type & shaped && !describes(nodes, type)) {
        note(path, "type", "Any value is allowed here, but strict mode can offer no free-form object or array.");
        return [];
      }
      if (type === OBJECT && requiredNames(nodes).some((name) => isImpossible(childSchemas(nodes, name)))) return [];
      const key = `${type} ${setKeyOf(nodes)}`;
      let variant = variants.get(key);
      if (variant === undefined) {
        const whole = derive(root, { allOf: nodes });
        const own = values?.filter((value) => typeOf(value) & type && (!isPlain(value) || accepts(whole, value)));
        if (own?.length === 0) return [];
        variant = { type, nodes, whole, values: own, members: new Map(), uses: 0 };
        variants.set(key, variant);
        unfilled.push([variant, path]);
      }
      return variant;
    });
  }

  function fillObject({ nodes, members }: Variant, path: string): void {
    const required = new Set(requiredNames(nodes));
    for (const name of new Set([...propertyNamesOf(nodes), ...required])) {
      const schemas = childSchemas(nodes, name);
      const at = appendPointer(path, name);
      const slot = slotOf(alternativesOf(schemas, false), at);
      if (slot.variants.length === 0) continue;
      if (!subset.takesLiteral(name)) {
        const reason = `${subset.provider} does not accept the name ${JSON.stringify(name)}`;
        if (required.has(name)) throw new InputError(`${reason}, which is required${path && ` at ${path}`}`);
        note(at, "properties", `${reason}, so the model cannot write it.`);
      } else if (required.has(name) || subset.hasOptionals) {
        members.set(name, { ...slot, absence: required.has(name) ? "never" : "omitted" });
      } else {
        const nullable = slot.variants.some(({ type }) => type === NULL) && schemas.every((it) => accepts(it, null));
        if (nullable) note(at, "required", "Optional and nullable: a reply's null stays null.");
        members.set(name, { ...slot, absence: nullable ? "never" : "null" });
      }
    }
  }

  function fillArray(variant: Variant, path: string): void {
    const positions = Array.from({ length: longestPrefix(variant.nodes) + 1 }, (_, index) => index);
    const maxItems = Math.min(...variant.nodes.map((node) => node.maxItems ?? Infinity));
    const alternatives = positions
      .slice(0, maxItems)
      .flatMap((index) => alternativesOf(childSchemas(variant.nodes, index), false));
    variant.items = slotOf(alternatives, `${path}/*`);
  }

  const slot = slotOf(alternativesOf([root], false), "");
  for (const [variant, path] of unfilled) {
    for (const [keyword, message] of lossesOf(variant, subset)) note(path, keyword, message);
    if (variant.type === OBJECT) fillObject(variant, path);
    if (variant.type === ARRAY) fillArray(variant, path);
  }
  return { slot, unexpressed: [...unexpressed.values()] };
}

function requiredNames(nodes: readonly SchemaNode[]): string[] {
  return nodes.flatMap((node) => node.required ?? []);
}

/** As a discriminator is, where two branches of a union meet. */
function isImpossible(schemas: readonly SchemaNode[]): boolean {
  return alternativesOf(schemas, false).length === 0;
}

function describes(nodes: readonly SchemaNode[], type: TypeSet): boolean {
  return nodes.some((node) =>
    type === OBJECT ? (node.properties ?? node.required) : (node.items ?? node.prefixItems),
  );
}
