import type { ParseCode } from "../../json/parse/failure.js";
import { Scanner } from "../../json/parse/scan.js";
import type { ExactValue } from "../../json/value.js";
import { MAX_NESTING } from "./limits.js";
import { looseJson, strayText } from "./mistakes.js";
import type { Member, Tree } from "./tree.js";

const COMMENT = /\/\/[^\r\n]*|\/\*.*?\*\//sy;

/** Reads JSON or JSONC with exact numbers, and names the place of any fault. It is many times slower than `JSON.parse`. */
export class ExactJsonReader extends Scanner {
  constructor(
    protected readonly tree: Tree,
    private readonly isJsonc: boolean,
  ) {
    super(tree.text, MAX_NESTING);
    this.allowsTrailingComma = isJsonc;
  }

  protected override scalar(start: number): ExactValue {
    return JSON.parse(this.text.slice(start, this.offset));
  }

  protected override number(spelling: string, start: number): ExactValue {
    return this.tree.number(spelling, start);
  }

  protected override container(isObject: boolean): ExactValue {
    const members: Member[] = [];
    this.members(isObject, (key, offset) =>
      members.push({ key: String(key), value: this.value() as ExactValue, offset }),
    );
    return isObject ? this.tree.object(members) : this.tree.array(members);
  }

  protected override peek(): string | undefined {
    while (super.peek() === "/" && this.isJsonc && this.skip(COMMENT));
    return this.text[this.offset];
  }

  protected override fail(code: ParseCode, problem: string, offset = this.offset): never {
    if (code === "too_deep") throw this.tree.tooDeep(offset);
    const slip = strayText(this.text, offset) ?? (this.isJsonc ? undefined : looseJson(this.text, offset));
    throw this.tree.error(offset, `invalid JSON: ${slip ?? problem.replace(/^./, (first) => first.toLowerCase())}`);
  }
}
