import { createRegistry, defineContract } from "schemaferry";
import { canonicalJson } from "schemaferry/agent";
import { compare } from "schemaferry/compat";
import { arbitraryFor } from "schemaferry/testing";

const contract = defineContract({ type: "note", normalized: {}, versions: { "1.0.0": { schema: {} } } });
export const ok: boolean = createRegistry([contract]).normalize("{}").ok;
export const text: string = canonicalJson({});
export const arbitrary = arbitraryFor({}).map(String);
// @ts-expect-error A bump is a word, so this fails unless the types were lost.
export const bump: number = compare({}, {}).bump;
