import { InputError } from "../../json/input-error.js";
import type { JudgedPair } from "./pair.js";

export async function withStoredData(..._: unknown[]): Promise<{ pairs: JudgedPair[]; stored: number }> {
  throw new InputError("--data is not available.");
}
