import { formatNamed } from "./format-matcher.js";
import { type Band, bandsOf } from "./language.js";
import { LayerSearch } from "./layers.js";
import { parsed } from "./matcher.js";
import { Product } from "./product.js";
import { fits, isContradictory, isOpaque, type Spend, type StringQuery, type StringResult } from "./query.js";
import { type Stencil, stencilsOf } from "./stencil.js";

/** No longer string is built. */
const MAX_WITNESS_LENGTH = 2 ** 24;
const LONGEST_GUESS = 256;
/** Narrow searches find most strings at once; only a complete one shows that there is none. */
const WIDTHS = [16, 512, Infinity];
/** How many strings a search tests in vain against opaque conditions before it gives up. */
const MAX_MISSES = 300;
/** How many strings of a stencil a hasty search tries in order. */
const FIRST_FEW = 6;

const EMPTY: StringResult = { status: "empty" };

/** A short, readable string that answers the query. The answer and the steps spent depend on the query alone. */
export function findString(query: StringQuery, spend: Spend): StringResult {
  const { conditions, minLength, maxLength } = query;
  if (minLength > maxLength || isContradictory(conditions)) return EMPTY;
  spend(conditions.reduce((steps, { source }) => steps + 2 * source.length, 1));
  for (const value of guesses(query, spend)) {
    if (fits(query, value, spend)) return { status: "found", value };
  }

  // The empty string is easily overlooked in a witness, so it gives way to any visible one.
  const emptyFits = minLength === 0 && fits(query, "", spend);
  let result = emptyFits === undefined ? undecided(query) : EMPTY;
  for (const band of bandsOf({ ...query, minLength: Math.max(minLength, 1) })) {
    const found = searchBand(query, band, emptyFits === true, spend);
    if (found.status === "found") return found;
    if (result === EMPTY) result = found;
  }
  return emptyFits ? { status: "found", value: "" } : result;
}

function* guesses({ conditions, minLength, maxLength, excluded }: StringQuery, spend: Spend): Generator<string> {
  for (const { kind, source, negated } of conditions) {
    if (kind === "format" && !negated) yield* formatNamed(source).examples;
  }
  if (maxLength === 0 || minLength > (conditions.length > 0 ? LONGEST_GUESS : MAX_WITNESS_LENGTH)) return;
  const name = (index: number): string => {
    spend(1 + (minLength >> 4));
    return lettersOf(index).padStart(minLength, "a");
  };
  for (const index of likelyFree(name, Infinity, excluded)) {
    if (excluded.has(name(index))) continue;
    yield name(index);
    return;
  }
}

/** a to z, then aa to zz, and so on. */
function lettersOf(index: number): string {
  const last = String.fromCharCode(0x61 + (index % 26));
  return index < 26 ? last : lettersOf(Math.floor(index / 26) - 1) + last;
}

/** The first few indices, and then the end of the excluded run: a caller who wants many strings excludes them in order. */
function* likelyFree(at: (index: number) => string, size: number, excluded: ReadonlySet<string>): Generator<number> {
  for (let index = 0; index < Math.min(size, FIRST_FEW); index++) yield index;
  let [taken, free] = [FIRST_FEW - 1, Math.min(size - 1, excluded.size)];
  if (free <= taken || excluded.has(at(free))) return;
  while (free - taken > 1) {
    const middle = (taken + free) >>> 1;
    if (excluded.has(at(middle))) taken = middle;
    else free = middle;
  }
  yield free;
}

function* everyIndex(size: number): Generator<number> {
  for (let index = 0; index < size; index++) yield index;
}

function searchBand(query: StringQuery, band: Band, plainOnly: boolean, spend: Spend): StringResult {
  const product = new Product(band.constraints, spend);
  let result = EMPTY;
  let isPlainSettled = false;
  // With the empty string in hand, a string that is hard to find is not worth the steps.
  for (const width of plainOnly ? WIDTHS.slice(0, 1) : WIDTHS) {
    for (const isPlain of plainOnly ? [true] : [true, false]) {
      if (isPlain && isPlainSettled) continue;
      const search = new LayerSearch(product, isPlain, width);
      result = scan(query, band, search, width === WIDTHS[0]);
      if (result.status === "found") return result;
      if (search.isComplete && !isPlain) return result;
      isPlainSettled ||= search.isComplete;
    }
  }
  return result;
}

/** Tests the strings that a search yields, by length. A hasty scan skips most strings of each stencil. */
function scan(query: StringQuery, band: Band, search: LayerSearch, isHasty: boolean): StringResult {
  const { spend } = search.product;
  let result = EMPTY;
  let misses = 0;
  const indicesOf = (stencil: Stencil, at: (index: number) => string): Iterable<number> => {
    if (!isHasty || stencil.size <= FIRST_FEW) return everyIndex(stencil.size);
    search.isComplete = false;
    return likelyFree(at, stencil.size, query.excluded);
  };
  for (let routes = search.shortest(band.minLength, band.maxLength); routes !== undefined; ) {
    const { length } = routes;
    if (length > MAX_WITNESS_LENGTH) {
      return { status: "unknown", reason: `an example would be a string of ${length} characters or more` };
    }
    for (const stencil of stencilsOf(search, routes)) {
      const at = (index: number): string => {
        spend(2 + (length >> 2));
        return stencil.at(index);
      };
      for (const index of indicesOf(stencil, at)) {
        const value = at(index);
        if (query.excluded.has(value)) continue;
        const verdict = fits(query, value, spend);
        if (verdict) return { status: "found", value };
        if (verdict === undefined || ++misses > MAX_MISSES) result = undecided(query);
        if (result !== EMPTY) return result;
      }
    }
    routes = search.shortest(length + 1, band.maxLength);
  }
  return result;
}

function undecided({ conditions }: StringQuery): StringResult {
  const unread = conditions.find(({ kind, source }) => kind === "pattern" && !parsed(source).syntax);
  if (unread) return { status: "unknown", condition: unread, reason: "the pattern is in a dialect that is not read" };
  const condition = conditions.find(isOpaque);
  const cause = condition?.kind === "format" ? `the format ${condition.source}` : "a pattern with a back-reference";
  return {
    status: "unknown",
    condition,
    reason: `${cause} can only be tested on examples, and none that was tried fits`,
  };
}
