import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import { checkSettings } from "../../runtime/settings.js";
import { snapshot } from "../plain.js";
import type { UnsettledCall } from "../protocol/outcome.js";
import { Journal } from "../store/journal.js";
import { type CallRecord, EXECUTION_ID, isInDoubt, isRunning } from "../store/records.js";
import type { ExecutionStore } from "../store/store.js";

/** What a person found out about a call. The caller vouches for who that is. */
export interface Settlement {
  /** If it did not happen, `resume` makes the call again. */
  happened: boolean;
  by: string;
  /** It must be the contract's `approverRole`, if there is one. */
  role?: string | undefined;
  /** For a call that happened, what the tool would have returned. */
  value?: JsonValue | undefined;
}

export type Settled =
  { ok: true } | { ok: false; code: "unknown_call" | "wrong_role" | "running" | "already_settled"; message: string };

const SETTINGS = { happened: "boolean", by: "string", role: "string", value: "object, string, number or boolean" };

/** A settlement is about one start of a call, so one that is delivered twice cannot permit a further start. */
export async function settle(
  store: ExecutionStore,
  call: Pick<UnsettledCall, "executionId" | "index" | "attempt">,
  settlement: Settlement,
  time: number,
): Promise<Settled> {
  checkSettings("A settlement", { ...settlement, value: settlement?.value ?? undefined }, SETTINGS, ["happened", "by"]);
  const { happened, by: settledBy, role, value } = settlement;
  const { executionId, index, attempt } = call ?? {};
  if (!EXECUTION_ID.test(executionId) || !Number.isInteger(index) || !Number.isInteger(attempt)) {
    throw new InputError("settle takes the `unsettled` of an outcome");
  }
  const journal = new Journal(store.storage, executionId);
  const [task, row] = [await journal.read(), await journal.readCall(index)];
  if (task === undefined || row === undefined) return refuse("unknown_call", "No such call has started.");
  const { approverRole = role } = task.value;
  if (role !== approverRole)
    return refuse("wrong_role", `Only the role ${JSON.stringify(approverRole)} may settle this call.`);
  const isLatest = row.value.attempt === attempt;
  if (isLatest && isRunning(row.value, time)) return refuse("running", "The call may still be under way.");
  if (!isLatest || !isInDoubt(row.value, time)) {
    return refuse("already_settled", "The fate of this start of the call is known by now.");
  }
  const fate: Partial<CallRecord> & Pick<CallRecord, "state"> = happened
    ? { state: "done", ...(value !== undefined && { value: snapshot(value) }) }
    : { state: "failed", noEffect: true };
  const { approval } = row.value;
  const written = await journal.writeCall(index, row.revision, { ...fate, attempt, approval, settledBy });
  return written ? { ok: true } : settle(store, call, settlement, time);
}

function refuse(code: Extract<Settled, { ok: false }>["code"], message: string): Settled {
  return { ok: false, code, message };
}
