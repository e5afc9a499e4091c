/** An object with more different keys than this is a map, whose keys are data. */
const MOST_NAMES = 60;
/** Of one lesson, in all its places: bounds the generated code. */
const MOST_MEMBERS = 1000;
const MOST_DEPTH = 12;
const SAMPLED_ITEMS = 64;

/** Only such keys become part of generated code. They need no escape, in JSON or in JavaScript. */
const PLAIN_NAME = /^[A-Za-z_$@][\w$@.:-]{0,39}$/;

/** The keys that objects have been seen with at one place of a document. The items of an array share its place. */
export class Outline {
  readonly members = new Map<string, Outline>();
  /** The place of every value, once the keys have turned out to be data. */
  values: Outline | undefined;
  hasContainers = false;

  constructor(
    private readonly name = "",
    private readonly parent: Outline | undefined = undefined,
    private readonly room: { members: number } = parent?.room ?? { members: MOST_MEMBERS },
  ) {}

  learn(value: unknown, depth = 0): void {
    if (typeof value !== "object" || value === null || depth > MOST_DEPTH) return;
    this.hasContainers = true;
    if (Array.isArray(value)) {
      for (const item of value.slice(0, SAMPLED_ITEMS)) this.learn(item, depth + 1);
      return;
    }
    for (const key of Object.keys(value).slice(0, MOST_NAMES + 1)) {
      (this.values ?? this.members.get(key) ?? this.add(key))?.learn(value[key as keyof object], depth + 1);
    }
  }

  private add(key: string): Outline | undefined {
    if (this.members.size === MOST_NAMES) {
      this.members.clear();
      this.values = new Outline("", this);
      return this.values;
    }
    if (this.room.members === 0 || !PLAIN_NAME.test(key) || key in Object.prototype) return undefined;
    this.room.members--;
    const member = this.enclosing(key) ?? new Outline(key, this);
    this.members.set(key, member);
    return member;
  }

  /** A key within a key of the same name is taken for recursion, so that a tree of any depth has one outline. */
  private enclosing(name: string): Outline | undefined {
    return this.name === name ? this : this.parent?.enclosing(name);
  }
}
