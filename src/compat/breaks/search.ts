import { append } from "../../view/groups.js";
import type { Outcome, Verdict } from "../change.js";
import type { Inquiry, Ruling } from "../inquiry.js";
import { edgesBack, extend, type Sighting, shallowestFirst, type Trail, trailsFrom } from "../structure/trails.js";
import type { Obligation } from "./obligation.js";
import { demandEverywhere } from "./residue.js";
import type { Duty, Site, SiteEdge } from "./site.js";
import type { Sites } from "./sites.js";

/** An obligation, and one way to reach it from the root. */
interface Occurrence extends Sighting<Site, SiteEdge> {
  /** The same for every use of a shared definition. */
  readonly key: string;
  readonly duty: Duty;
}

export type Adverse = Exclude<Ruling, { verdict: "compatible" }>;

export interface Break extends Occurrence {
  readonly ruling: Adverse;
  /** Every way to reach it, this one included. */
  readonly occurrences: readonly Occurrence[];
}

export interface Listing {
  readonly inquiry: Inquiry;
  readonly breaks: readonly Break[];
  /** A further break, which lies beyond the trails that were followed. */
  readonly residue?: Adverse;
  /** False where the budget ran out first. */
  readonly isComplete: boolean;
}

const GRAVITY: readonly Verdict[] = ["compatible", "conditional", "unknown", "breaking"];

export function isGraver(a: { verdict: Verdict }, b: { verdict: Verdict }): boolean {
  return GRAVITY.indexOf(a.verdict) > GRAVITY.indexOf(b.verdict);
}

/** The obligations that some document of the writer fails, leaving those within a bundle's other definitions. */
export function ownBreaks(inquiry: Inquiry, sites: Sites): Listing {
  const { whole, prover } = inquiry;
  if (whole.verdict === "compatible") return { inquiry, breaks: [], isComplete: true };
  const root = sites.rootOf(inquiry.writer, inquiry.reader);
  const edgesOf = (site: Site): SiteEdge[] => sites.splitOf(site).edges.filter((edge) => edge.definition === undefined);
  const groups = new Map<string, Occurrence[]>();
  let untaken = 1;
  for (const trail of trailsFrom(root, edgesOf)) {
    if (prover.exhausted) break;
    untaken += edgesOf(trail.place).length - 1;
    for (const occurrence of occurrencesAt(trail, inquiry, sites)) append(groups, occurrence.key, occurrence);
  }

  const gravest = whole.verdict === "conditional" ? "conditional" : "breaking";
  const breaks: Break[] = [];
  const unsettled = new Map<Site, Obligation[]>();
  for (const occurrences of groups.values()) {
    let worst: Break | undefined;
    for (const occurrence of occurrences.sort(shallowestFirst)) {
      const ruling = judge(occurrence, inquiry);
      if (ruling.verdict === "unknown" && prover.exhausted) return { inquiry, breaks, isComplete: false };
      if (ruling.verdict !== "compatible" && (!worst || isGraver(ruling, worst.ruling)))
        worst = { ...occurrence, ruling, occurrences };
      if (ruling.verdict === gravest) break;
    }
    const verdict = worst?.ruling.verdict;
    if (worst && (gravest === "breaking" || verdict === gravest)) breaks.push(worst);
    if (verdict === gravest || verdict === "unknown") continue;
    for (const [duty, site] of new Map(occurrences.map(({ duty, trail }) => [duty, trail.place])))
      append(unsettled, site, duty.obligation);
  }
  if (untaken === 0 || unsettled.size === 0 || prover.exhausted)
    return { inquiry, breaks, isComplete: !prover.exhausted };
  const residue = inquiry.judge(demandEverywhere(root, unsettled, edgesOf));
  return {
    inquiry,
    breaks,
    isComplete: residue.verdict !== "unknown",
    ...(residue.verdict === gravest && { residue }),
  };
}

/** Where the whole pair was too much for the solver, a witness for one obligation is still one for the pair. */
export function outcomeOf({ inquiry: { whole }, breaks }: Listing): Outcome {
  const broken = [whole, ...breaks.map(({ ruling }) => ruling)].find((ruling) => ruling.verdict === "breaking");
  return broken ? { verdict: "breaking", witness: broken.witness } : whole;
}

/** In a bundle, the nearest break within another definition that is as grave as this one's verdict. */
export function nearestBreak(inquiry: Inquiry, sites: Sites, isWanted: (key: string) => boolean): Break | undefined {
  const root = sites.rootOf(inquiry.writer, inquiry.reader);
  for (const trail of trailsFrom(root, (site) => sites.splitOf(site).edges)) {
    if (inquiry.prover.exhausted) break;
    for (const occurrence of occurrencesAt(trail, inquiry, sites)) {
      const ruling = isWanted(occurrence.key) ? judge(occurrence, inquiry) : undefined;
      if (ruling && ruling.verdict !== "compatible" && ruling.verdict === inquiry.whole.verdict) {
        return { ...occurrence, ruling, occurrences: [occurrence] };
      }
    }
  }
  return undefined;
}

function occurrencesAt(trail: Trail<Site, SiteEdge>, { direction }: Inquiry, sites: Sites): Occurrence[] {
  return sites.splitOf(trail.place).duties.map((duty) => {
    const { rules, segment, detail } = duty.obligation;
    const key = `${direction} ${duty.reader.id} ${rules[direction].id} ${extend("", segment)}/${detail}`;
    return { key, duty, trail, path: extend(trail.path, segment) };
  });
}

/** Puts the obligation to the solver as a demand on the whole document. */
function judge({ duty, trail }: Occurrence, inquiry: Inquiry): Ruling {
  const { schema, field, member } = duty.obligation;
  const demand = edgesBack(trail).reduce((inner, edge) => edge.demand(inner), schema);
  return inquiry.judge(demand, field === "properties" ? String(member) : undefined);
}
