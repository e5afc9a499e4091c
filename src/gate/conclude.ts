import { largestBump, rolloutOrder, type Status } from "../compat/policy.js";
import type { Project } from "../workspace/settings/project.js";
import { DEFAULT_MODE, type JudgedPair } from "./pair.js";
import type { Counts, Problem, Report } from "./report.js";

export interface Findings extends Pick<Report, "command" | "against" | "steps"> {
  counts: Omit<Counts, "compared">;
  pairs: readonly JudgedPair[];
  problems: readonly Problem[];
}

const STATUS_OF: Record<Problem["severity"], Status> = {
  error: "fail",
  unknown: "undecided",
  warning: "pass",
  info: "pass",
};

export function conclude({ options, settings }: Project, findings: Findings): Report {
  const { command, against, counts, pairs, problems, steps } = findings;
  const comparisons = pairs.flatMap((pair) => pair.comparisons);
  const news = pairs.filter(({ pair }) => !pair.about.historic);
  const toRollOut = news.length > 0 ? news : pairs.filter(({ pair }) => pair.isLastStep);
  const current = toRollOut.flatMap((judged) => judged.comparisons);
  const statuses = [...comparisons.map(({ status }) => status), ...problems.map(({ severity }) => STATUS_OF[severity])];
  const [onlyMode, otherMode] = new Set(comparisons.map(({ mode }) => mode));
  const rank = ({ severity }: Problem): number => Object.keys(STATUS_OF).indexOf(severity);
  return {
    command,
    status: (["fail", "undecided"] as const).find((status) => statuses.includes(status)) ?? "pass",
    mode: (otherMode === undefined ? onlyMode : undefined) ?? options.mode ?? settings.mode ?? DEFAULT_MODE,
    against,
    counts: { ...counts, compared: pairs.length },
    bump: largestBump(comparisons.map(({ bump }) => bump)),
    rollout: current.length > 0 ? rolloutOrder(current) : undefined,
    comparisons,
    problems: problems.toSorted((a, b) => rank(a) - rank(b)),
    ...(steps?.length && { steps }),
  };
}
