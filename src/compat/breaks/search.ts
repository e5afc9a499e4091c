import type { Assumption, Outcome, Verdict } from "../change.js";
import { byText } from "../finding.js";
import type { Inquiry, Ruling } from "../inquiry.js";
import { append } from "../structure/children.js";
import { edgesBack, extend, type Trail, trailsFrom } from "../structure/trails.js";
import type { Duty, Site, SiteEdge } from "./site.js";
import type { Sites } from "./sites.js";

/** An obligation, and one way to reach it from the root. */
export interface Occurrence {
  /** The same for every use of a shared definition. */
  readonly key: string;
  readonly duty: Duty;
  readonly trail: Trail<Site, SiteEdge>;
  readonly path: string;
}

export interface Break extends Occurrence {
  readonly ruling: Exclude<Ruling, { verdict: "compatible" }>;
  /** Every way to reach it, this one included. */
  readonly occurrences: readonly Occurrence[];
}

export interface Listing {
  readonly inquiry: Inquiry;
  readonly breaks: readonly Break[];
  /** False where the budget ran out first. */
  readonly isComplete: boolean;
}

const GRAVITY: readonly Verdict[] = ["compatible", "conditional", "unknown", "breaking"];

/** The obligations that some document of the writer fails, leaving those within a bundle's other definitions. */
export function ownBreaks(inquiry: Inquiry, sites: Sites): Listing {
  if (inquiry.whole.verdict === "compatible") return { inquiry, breaks: [], isComplete: true };
  const groups = new Map<string, Occurrence[]>();
  for (const occurrence of occurrencesOf(inquiry, sites, false)) append(groups, occurrence.key, occurrence);
  const gravest = inquiry.whole.verdict === "conditional" ? "conditional" : "breaking";
  const breaks: Break[] = [];
  for (const occurrences of groups.values()) {
    occurrences.sort((a, b) => a.path.split("/").length - b.path.split("/").length || byText(a.path, b.path));
    let worst: Break | undefined;
    for (const occurrence of occurrences) {
      const ruling = judge(occurrence, inquiry);
      if (ruling.verdict === "unknown" && inquiry.prover.exhausted) return { inquiry, breaks, isComplete: false };
      if (ruling.verdict === "compatible") continue;
      if (!worst || isGraver(ruling, worst.ruling)) worst = { ...occurrence, ruling, occurrences };
      if (ruling.verdict === gravest) break;
    }
    if (worst && !(worst.ruling.verdict === "unknown" && gravest === "conditional")) breaks.push(worst);
  }
  return { inquiry, breaks, isComplete: !inquiry.prover.exhausted };
}

export function outcomeOf({ inquiry: { whole }, breaks }: Listing): Outcome {
  const rulings = [whole, ...breaks.map(({ ruling }) => ruling)];
  if (whole.verdict === "conditional") {
    const all = rulings.flatMap((ruling): Assumption[] => (ruling.verdict === "conditional" ? ruling.assumptions : []));
    return { ...whole, assumptions: [...new Map(all.map((each) => [JSON.stringify(each), each])).values()] };
  }
  // Where the whole pair was too much for the solver, a witness for one obligation is still one for the pair.
  const broken = rulings.find((ruling) => ruling.verdict === "breaking");
  return broken ? { verdict: "breaking", witness: broken.witness } : whole;
}

/** In a bundle, the nearest break within another definition that is as grave as this one's verdict. */
export function nearestBreak(inquiry: Inquiry, sites: Sites, isWanted: (key: string) => boolean): Break | undefined {
  for (const occurrence of occurrencesOf(inquiry, sites, true)) {
    if (!isWanted(occurrence.key)) continue;
    const ruling = judge(occurrence, inquiry);
    if (ruling.verdict !== "compatible" && ruling.verdict === inquiry.whole.verdict) {
      return { ...occurrence, ruling, occurrences: [occurrence] };
    }
  }
  return undefined;
}

function* occurrencesOf(inquiry: Inquiry, sites: Sites, entersDefinitions: boolean): Generator<Occurrence> {
  const edgesOf = ({ place }: Trail<Site, SiteEdge>): SiteEdge[] =>
    sites.splitOf(place).edges.filter((edge) => entersDefinitions || edge.definition === undefined);
  for (const trail of trailsFrom(sites.rootOf(inquiry.writer, inquiry.reader), edgesOf)) {
    if (inquiry.prover.exhausted) return;
    for (const duty of sites.splitOf(trail.place).duties) {
      const { rules, segment, detail } = duty.obligation;
      const key = JSON.stringify([inquiry.direction, duty.reader.id, rules[inquiry.direction].id, segment, detail]);
      yield { key, duty, trail, path: extend(trail.path, segment) };
    }
  }
}

/** Puts the obligation to the solver as a demand on the whole document. */
function judge({ duty, trail }: Occurrence, inquiry: Inquiry): Ruling {
  return inquiry.judge(edgesBack(trail).reduce((inner, edge) => edge.demand(inner), duty.obligation.schema));
}

export function isGraver(a: { verdict: Verdict }, b: { verdict: Verdict }): boolean {
  return GRAVITY.indexOf(a.verdict) > GRAVITY.indexOf(b.verdict);
}
