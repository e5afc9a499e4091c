import type { SideEffectMode } from "../../agent/task/contract.js";
import type { Segment } from "../../json/pointer.js";
import type { ExactValue } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import type { NamedComparison } from "../change.js";
import type { SemanticFinding } from "../finding.js";
import type { ComparisonOptions, Side } from "../options.js";
import { approvalWeakened, checkWeakened, policyLoosened, sideEffectsRaised, toolAllowed } from "../rules/authority.js";
import type { Rule } from "../rules/rule.js";
import { toolRemoved } from "../rules/tool.js";
import { OR_MAJOR } from "../subject.js";
import { quote, quoteAll } from "../wording.js";
import { compareToolPairs } from "./tools/pairs.js";
import { Tool } from "./tools/tool.js";

/** From the least authority to the most. */
const SIDE_EFFECT_MODES: readonly SideEffectMode[] = ["none", "proposal", "approved"];

/** Compares two task contracts, or two single tools: their schemas, and the authority that they give. */
export function compareTasks(oldSide: Side, nextSide: Side, options: ComparisonOptions): NamedComparison[] {
  const [old, next] = [new Tool(oldSide), new Tool(nextSide)];
  const [was, now] = [nameOf(old), nameOf(next)];
  const name = now ?? was ?? "the task";
  const file = options.name ?? nextSide.document.name;
  const findings = [...grownPolicy(old, next), ...weakenedChecks(old, next)];
  if (was !== undefined && now !== undefined && was !== now) {
    const message = `${quote(was)} is now named ${quote(now)}, so calls under the old name fail.`;
    findings.push({
      rule: toolRemoved,
      detail: now,
      message,
      fix: `Keep the name, ${OR_MAJOR}`,
      old: old.locate(),
      new: next.locate(),
    });
  }
  return compareToolPairs([{ name, old, next, findings }], file, options);
}

function nameOf(task: Tool): string | undefined {
  return [task.get("taskType"), task.get("name")].find((name) => typeof name === "string");
}

function grownPolicy(old: Tool, next: Tool): SemanticFinding[] {
  const findings: SemanticFinding[] = [];
  // The detail goes into the fingerprint that waivers name, so it stays as it is when a message is reworded.
  const note = (rule: Rule, key: string, message: string, detail = message, ...within: Segment[]): void => {
    const fix = rule.severity === "breaking" ? { fix: `Keep ${key} as it was, ${OR_MAJOR}` } : {};
    findings.push({
      rule,
      detail,
      message,
      ...fix,
      old: old.locate("policy", key),
      new: next.locate("policy", key, ...within),
    });
  };
  const both = (key: string): [ExactValue | undefined, ExactValue | undefined] => [
    old.get("policy", key) as ExactValue,
    next.get("policy", key) as ExactValue,
  ];

  const allowed = new Set(listAt(old, "policy", "allowedTools"));
  for (const [index, tool] of listAt(next, "policy", "allowedTools").entries()) {
    if (!allowed.has(tool))
      note(toolAllowed, "allowedTools", `The task may now call ${quote(tool)}.`, undefined, index);
  }
  const [oldMode, newMode] = [modeOf(old), modeOf(next)];
  if (SIDE_EFFECT_MODES.indexOf(newMode) > SIDE_EFFECT_MODES.indexOf(oldMode)) {
    note(sideEffectsRaised, "sideEffectMode", `The sideEffectMode was ${quote(oldMode)} and is now ${quote(newMode)}.`);
  }
  const isUnattended = flagOf(next, "unattended");
  if (isUnattended && !flagOf(old, "unattended")) {
    note(approvalWeakened, "unattended", "The task is now unattended, so its side effects need no approval.");
  }
  if (flagOf(old, "highImpact") && !flagOf(next, "highImpact")) {
    const results = isUnattended ? "its results need" : "a result with no side effect needs";
    const message = (what: string) => `The task is no longer high-impact, so ${what} no approval.`;
    note(approvalWeakened, "highImpact", message(results), message("its results need"));
  }
  const [oldRole, newRole] = both("approverRole");
  if (oldRole !== undefined && oldRole !== newRole) {
    const lead = `Approval took the role ${quote(oldRole)}`;
    const detail = `${lead} and now takes ${newRole === undefined ? "any role" : `the role ${quote(newRole)}`}.`;
    const rest = isUnattended
      ? "Now no one is asked."
      : "Side effects still wait for a person, but anyone may approve.";
    note(approvalWeakened, "approverRole", newRole === undefined ? `${lead}. ${rest}` : detail, detail);
  }
  const [wasReversible, isReversible] = both("reversible");
  if (isReversible === true && wasReversible !== true)
    note(policyLoosened, "reversible", "The task is now reversible, so a bad output is repaired without review.");
  for (const key of ["maxAttempts", "timeoutMs"]) {
    const [was, now] = both(key);
    if (typeof was === "number" && typeof now === "number" && now > was)
      note(policyLoosened, key, `The ${key} grew from ${was} to ${now}.`);
  }
  return findings;
}

function weakenedChecks(old: Tool, next: Tool): SemanticFinding[] {
  const indexes = new Map(
    [...listAt(next, "acceptance").keys()].map((index) => [next.get("acceptance", index, "id"), index]),
  );
  return [...listAt(old, "acceptance").keys()].flatMap((index): SemanticFinding[] => {
    if (old.get("acceptance", index, "severity") !== "block") return [];
    const id = (old.get("acceptance", index, "id") ?? null) as ExactValue;
    const at = indexes.get(id);
    const places = {
      detail: quote(id),
      old: old.locate("acceptance", index),
      new: next.locate("acceptance", ...(at === undefined ? [] : [at])),
    };
    if (at === undefined || next.get("acceptance", at, "severity") !== "block") {
      const message = `The blocking check ${quote(id)} ${at === undefined ? "is gone" : "no longer blocks"}.`;
      return [{ rule: checkWeakened, message, fix: `Keep it blocking, ${OR_MAJOR}`, ...places }];
    }
    if (old.get("acceptance", index, "check") === next.get("acceptance", at, "check")) return [];
    return [{ rule: policyLoosened, message: `The blocking check ${quote(id)} is reworded.`, ...places }];
  });
}

/** A policy that cannot be read must not pass for one that grants nothing. */
function listAt(task: Tool, ...steps: string[]): ExactValue[] {
  const list = task.get(...steps) ?? [];
  if (!Array.isArray(list)) throw new SchemaError(task.locate(...steps), `"${steps.at(-1)}" must be a list`);
  return list;
}

function flagOf(task: Tool, key: string): boolean {
  const flag = task.get("policy", key) ?? false;
  if (typeof flag === "boolean") return flag;
  throw new SchemaError(task.locate("policy", key), `"${key}" must be true or false`);
}

function modeOf(task: Tool): SideEffectMode {
  const written = task.get("policy", "sideEffectMode") ?? "none";
  const mode = SIDE_EFFECT_MODES.find((known) => known === written);
  if (mode) return mode;
  throw new SchemaError(
    task.locate("policy", "sideEffectMode"),
    `"sideEffectMode" must be ${quoteAll(SIDE_EFFECT_MODES, "or")}`,
  );
}
