import { childAt } from "../../json/pointer.js";
import type { Change } from "../change.js";

/** What a removal says of deprecation, from the first of the old side's objects that has `deprecated: true`. */
export function deprecationOf(...holders: unknown[]): Pick<Change, "deprecated"> {
  const holder = holders.find((each) => childAt(each, "deprecated") === true);
  const sunset = childAt(holder, "x-sunset");
  return holder === undefined ? {} : { deprecated: sunset === undefined ? {} : { sunset: String(sunset) } };
}
