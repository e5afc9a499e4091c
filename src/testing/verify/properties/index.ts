import { forward } from "./forward.js";
import { invariant } from "./invariant.js";
import type { Property } from "./property.js";
import { pure } from "./pure.js";
import { refusal } from "./refusal.js";
import { roundTrip } from "./round-trip.js";
import { total } from "./total.js";
import { valid } from "./valid.js";

/** The properties that one artifact can break. A loss takes two, and has its own search. */
export const PROPERTIES: readonly Property[] = [total, valid, refusal, pure, roundTrip, invariant, forward];
