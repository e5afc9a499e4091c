import { excerpt, pathExcerpt } from "../../json/excerpt.js";
import { formatPointer, type Segment } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import type { Evidence } from "./envelope.js";

/** Evidence as the caller's own records have it. An envelope's list is a claim, and proves nothing. */
export interface EvidenceRecord {
  readonly id: string;
  readonly runId: string;
  readonly tenantId: string;
  readonly source?: string | undefined;
  readonly digest?: string | undefined;
}

/** The run that an artifact is read in. It comes from the caller, never from the artifact. */
export interface RunContext {
  readonly runId: string;
  readonly tenantId: string;
  /** The evidence that exists, or a function that looks ids up. With neither, every citation is unknown. */
  readonly evidence?:
    | readonly EvidenceRecord[]
    | ((ids: string[]) => readonly EvidenceRecord[] | Promise<readonly EvidenceRecord[]>)
    | undefined;
}

/** An id, or an entry `{ id, source?, digest? }`, and the path of the property that cites it. */
export interface Citation {
  readonly cited: JsonValue;
  readonly path: Segment[];
}

type Entry = { readonly [Key in "id" | "source" | "digest"]?: unknown };

export function citationKeysWith(further: readonly string[] = []): ReadonlySet<string> {
  return new Set(["evidenceIds", "evidenceId", ...further]);
}

/** Whatever stands under one of `keys`, at any depth: each item of a list, or else the value. `null` cites nothing. */
export function citationsIn(payload: JsonValue, keys: ReadonlySet<string>): Citation[] {
  const citations: Citation[] = [];
  const segments: Segment[] = [];
  function visit(value: JsonValue | undefined, segment: Segment): void {
    if (typeof segment === "string" && keys.has(segment)) {
      const path = [...segments, segment];
      for (const cited of Array.isArray(value) ? value : [value]) if (cited != null) citations.push({ cited, path });
    } else if (typeof value === "object" && value !== null) {
      segments.push(segment);
      visitChildren(value);
      segments.pop();
    }
  }
  function visitChildren(value: JsonValue): void {
    if (Array.isArray(value)) value.forEach(visit);
    else if (typeof value === "object" && value !== null) for (const key of Object.keys(value)) visit(value[key], key);
  }
  visitChildren(payload);
  return citations;
}

/** What a payload cites, and what its envelope lists, that the run does not hold for this tenant. */
export async function checkEvidence(
  citations: readonly Citation[],
  listed: readonly Evidence[],
  { runId, tenantId, evidence = [] }: RunContext,
): Promise<{ payload: Issue[]; envelope: Issue[] }> {
  const entries = citations.map(({ cited }): Entry => (isJsonObject(cited) && "id" in cited ? cited : { id: cited }));
  const ids = new Set<string>();
  for (const { id } of [...entries, ...listed]) if (typeof id === "string") ids.add(id);
  const known = new Map<unknown, EvidenceRecord>();
  if (ids.size > 0) {
    for (const record of typeof evidence === "function" ? await evidence([...ids]) : evidence) {
      if (record.runId === runId && record.tenantId === tenantId) known.set(record.id, record);
    }
  }
  function issuesIn(entry: Entry, pathOf: (key: keyof Entry) => string): Issue[] {
    const record = known.get(entry.id);
    const issue = (key: keyof Entry, code: string, lead: string): Issue => ({
      path: pathExcerpt(pathOf(key)),
      code,
      message: `${lead} ${excerpt(JSON.stringify(entry.id))}.`,
    });
    // One message for "does not exist" and "is another tenant's", so that ids cannot be probed.
    if (record === undefined) return [issue("id", "unknown_evidence", "This run has no evidence with the id")];
    // What a record does not state, it does not bear out.
    return (["source", "digest"] as const)
      .filter((key) => entry[key] !== undefined && entry[key] !== record[key])
      .map((key) => issue(key, "evidence_mismatch", `This is not the ${key} that the run recorded for`));
  }
  return {
    payload: citations.flatMap(({ path }, index) => issuesIn(entries[index] as Entry, () => formatPointer(path))),
    envelope: listed.flatMap((entry, index) => issuesIn(entry, (key) => `/evidence/${index}/${key}`)),
  };
}
