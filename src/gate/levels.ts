import { resolve } from "node:path";
import type { Change } from "../compat/change.js";
import { RULES } from "../compat/rules/index.js";
import { InputError } from "../json/input-error.js";
import { getOwn } from "../json/value.js";
import { type Project, policiesOf, SETTINGS_FILE } from "../workspace/settings/project.js";
import type { Policy, RuleLevel } from "../workspace/settings/settings.js";
import { TEST_PROBLEMS } from "./fixtures/kinds.js";
import { PROBLEMS } from "./problems.js";
import type { Problem } from "./report.js";

// The settings `rules` and `failOn` decide what stops the gate. They never touch a verdict or a bump.

/** The level that the settings give a finding, if they give it one. */
export function levelOf(
  { rule, severity }: Pick<Change | Problem, "rule" | "severity">,
  { rules = {}, failOn }: Policy,
): RuleLevel | undefined {
  const level = getOwn(rules, rule);
  return failOn === "warning" && (level ?? severity) === "warning" ? "error" : level;
}

export function withLevels(problems: readonly Problem[], project: Project): Problem[] {
  const policyOf = policiesOf(project);
  return problems.map((found) => {
    const level = levelOf(found, policyOf(found.location ? resolve(found.location.file) : project.root));
    const isSettled = level === undefined || found.waiver || (level === "error" && found.severity === "unknown");
    return isSettled ? found : { ...found, severity: level };
  });
}

/** The rules whose findings could stop the gate under one policy, and may pass under the other. */
export function loweredRules(then: Policy, now: Policy): string[] {
  const strictness = (rule: string, policy: Policy): number => {
    const severity = RULES.find(({ id }) => id === rule)?.severity ?? "breaking";
    const level = levelOf({ rule, severity }, { ...policy, failOn: now.failOn });
    if (level !== undefined) return level === "error" ? 2 : 0;
    return severity === "warning" || severity === "info" ? 0 : 1;
  };
  return Object.keys({ ...then.rules, ...now.rules }).filter((rule) => strictness(rule, now) < strictness(rule, then));
}

/** A misspelt rule would leave the gate other than its author believes. */
export function checkRuleNames({ settings }: Project): void {
  const named = [settings, ...(settings.overrides ?? [])].flatMap(({ rules = {} }) => Object.keys(rules));
  const known = [...RULES.map(({ id }) => id), ...Object.keys({ ...PROBLEMS, ...TEST_PROBLEMS })];
  const stranger = named.find((rule) => !known.includes(rule));
  if (stranger === undefined) return;
  throw new InputError(`${SETTINGS_FILE}: "rules" names no rule "${stranger}". "schemaferry explain" lists them.`);
}
