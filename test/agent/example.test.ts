import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";

it("the example goes from a bad reply through repair and approval to execution", () => {
  const printed = execFileSync(process.execPath, ["--import", "tsx", "examples/agent/main.ts"], { encoding: "utf8" });
  expect(printed.trim().split("\n")).toEqual([
    "attempt 1 refused: required at /output/actions/0/dueDate, type at /output/reviewRequired",
    "run: needs_review APPROVAL_REQUIRED",
    "resumed with another recipient: failed other_request",
    'mail.send {"to":"team@example.com","body":"The release ships on Friday."}',
    "resumed as approved: succeeded",
    "resumed a second time: succeeded",
  ]);
});
