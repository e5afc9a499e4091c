import { expect, test } from "vitest";
import { playRepository } from "./oracle.js";

/** More with `GATE_CASES=500 npx vitest run test/gate/oracle`. */
const CASES = Number(process.env.GATE_CASES ?? 4);

test.each(Array.from({ length: CASES }, (_, index) => index + 1))(
  "the gate never passes where the oracle finds a break: seed %i",
  async (seed) => {
    const { breaks, status } = await playRepository(seed);
    if (process.env.GATE_CASES) console.log(`oracle ${breaks.length > 0 ? "break" : "none"}, gate ${status}`);
    expect(status === "pass" ? breaks : []).toEqual([]);
  },
);
