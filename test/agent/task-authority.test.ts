import { expect, test } from "vitest";
import { compareFiles } from "../compat/support.js";
import { contractWith } from "./payout-contract.js";

const findings = (old, next) =>
  compareFiles(contractWith(old), contractWith(next))
    .flatMap(({ changes }) => changes.filter(({ rule }) => rule === "approval-weakened"))
    .map(({ message }) => message)
    .sort();

const UNATTENDED = "The task is now unattended, so its side effects need no approval.";

test.each([
  [{}, { unattended: true }, [UNATTENDED]],
  [{ unattended: true }, {}, []],
  [
    { approverRole: "cfo" },
    {},
    ['Approval took the role "cfo". Side effects still wait for a person, but anyone may approve.'],
  ],
  [{ approverRole: "cfo" }, { unattended: true }, ['Approval took the role "cfo". Now no one is asked.', UNATTENDED]],
  [{ highImpact: true }, {}, ["The task is no longer high-impact, so a result with no side effect needs no approval."]],
])("the gate says what changes from %o to %o", (old, next, messages) => {
  expect(findings(old, next)).toEqual(messages);
});

test("the gate refuses a flag that it cannot read", () => {
  expect(() => findings({}, { unattended: "true" })).toThrow('"unattended" must be true or false');
});
