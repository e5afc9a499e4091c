import { forward } from "./forward.js";
import { invariants } from "./invariants.js";
import type { Property } from "./property.js";
import { pure } from "./pure.js";
import { refusals } from "./refusals.js";
import { roundTrip } from "./round-trip.js";
import { total } from "./total.js";
import { valid } from "./valid.js";

/** The properties that one artifact can break. A loss takes two, and has its own search. */
export const PROPERTIES: readonly Property[] = [total, valid, refusals, pure, roundTrip, invariants, forward];
