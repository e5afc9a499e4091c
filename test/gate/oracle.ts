import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../../src/json/input-error.js";
import { Random } from "../support/random.js";
import { acceptAll, enterProject } from "./support.js";

// Random repositories and edits, and an oracle that shares no code with the gate. It reads a revision whole, from a
// plain copy of the folder, and works out which of a few words each schema accepts.

const WORDS = ["a", "b", "c", "d@example.com"];
const FOLDERS = ["api", "api/deep", "lib", "alt", "vendor"];
const NAMES = ["p", "q", "r"];

function readWhole(root) {
  const names = readdirSync(root, { recursive: true }).filter(
    (name) => /\.(json|yaml)$/.test(name) && !name.includes(".git"),
  );
  const files = new Map(names.map((name) => [name, JSON.parse(readFileSync(join(root, name), "utf8"))]));
  const settings = files.get("schemaferry.json");
  files.delete("schemaferry.json");
  const under = (folders, name) => folders.some((folder) => name.startsWith(`${folder}/`));

  const targetOf = (ref, from) => {
    if (ref.startsWith("urn:id:")) return [...files.keys()].find((name) => files.get(name).$id === ref);
    const stem = ref.startsWith("urn:map:")
      ? posix.join(settings.resources["urn:map:"], ref.slice(8))
      : posix.join(posix.dirname(from), ref);
    return [`${stem}.json`, `${stem}.yaml`].find((name) => files.has(name));
  };
  /** `undefined` where a reference leads nowhere, or in a circle. */
  const accepted = (name, depth = 0) => {
    const schema = depth < 10 ? files.get(name) : undefined;
    if (schema === undefined) return undefined;
    const own = schema.enum.filter((word) => !schema.format || settings.formats === "annotate" || word.includes("@"));
    const [keyword, part] = ["allOf", "not"].map((key) => [key, [schema[key]].flat()[0]]).find(([, it]) => it) ?? [];
    if (part === undefined) return own;
    const theirs = accepted(targetOf(part.$ref, name), depth + 1);
    return theirs && own.filter((word) => theirs.includes(word) === (keyword === "allOf"));
  };
  const gated = [...files.keys()].filter((name) => under(settings.paths, name) && !under(settings.exclude, name));
  const byTitle = (list) => new Map(list.map((name) => [files.get(name).title, accepted(name)]));
  return { mode: settings.mode, gated: byTitle(gated), all: byTitle([...files.keys()]) };
}

/** What the schemas that were gated have lost, in the directions that were gated. A schema is known by its title. */
function breaksBetween(then, now) {
  return [...then.gated].flatMap(([title, before]) => {
    if (before === undefined) return [];
    const after = now.all.get(title);
    if (after === undefined) return `${title} is gone or unreadable`;
    const lost = before.filter((word) => !after.includes(word)).map((word) => `${title} loses ${word}`);
    const gained = after.filter((word) => !before.includes(word)).map((word) => `${title} gains ${word}`);
    return then.mode === "full" ? [...lost, ...gained] : lost;
  });
}

/** Builds one repository, edits it, and gives what the oracle finds and what the gate says. */
export async function playRepository(seed) {
  const random = new Random(seed);
  const files = new Map();
  let settings = {
    paths: ["api", ...random.some(FOLDERS.slice(2), 2)],
    exclude: [],
    resources: { "urn:map:": "lib" },
    mode: random.pick(["backward", "full"]),
    formats: random.pick(["assert", "annotate"]),
  };
  const freePath = () => {
    const path = `${random.pick(FOLDERS)}/${random.pick(NAMES)}.${random.pick(["json", "json", "yaml"])}`;
    return files.has(path) ? freePath() : path;
  };
  const referenceFrom = (from) => {
    const [to, { $id }] = random.pick([...files]);
    const stem = to.replace(/\.\w+$/, "");
    if (to.startsWith("lib/") && random.oneIn(2)) return `urn:map:${posix.basename(stem)}`;
    const isSearched = settings.paths.some((folder) => to.startsWith(`${folder}/`));
    return $id && isSearched && random.oneIn(2) ? $id : `./${posix.relative(posix.dirname(from), stem)}`;
  };
  for (let index = 0; index < 7; index++) {
    const path = index === 6 ? "api/main.json" : index === 0 ? "vendor/p.json" : freePath();
    const part = index > 0 && !random.oneIn(3) && { $ref: referenceFrom(path) };
    // The prose tells the files apart, as real schemas' properties do.
    const prose = Object.fromEntries(["title", "description", "$comment"].map((key) => [key, `schema ${index}`]));
    const hasId = !part && !random.oneIn(3);
    files.set(path, {
      ...prose,
      examples: [1, 2, 3, 4].map((number) => `${index}.${number}`),
      ...(hasId && { $id: `urn:id:${index}` }),
      type: "string",
      enum: random.some(WORDS, 8),
      ...(random.oneIn(5) && { format: "email" }),
      ...(part && (random.oneIn(4) ? { not: part } : { allOf: [part] })),
    });
  }

  const project = enterProject();
  const save = () => project.write({ ...Object.fromEntries(files), "schemaferry.json": settings });
  const hasSubmodule = random.oneIn(3);
  const commitVendor = () => {
    if (!hasSubmodule || !existsSync("vendor/.git")) return;
    project.git("-C", "vendor", "add", "--all");
    project.git("-C", "vendor", "commit", "--quiet", "--allow-empty", "--message", "Change");
  };
  save();
  for (const folder of FOLDERS) project.write({ [`${folder}/.keep`]: "" });
  if (hasSubmodule) project.git("init", "--quiet", "vendor");
  commitVendor();
  project.commit();
  const then = readWhole(project.root);

  const change = (edit) => {
    const [path, schema] = random.pick([...files]);
    edit(path, schema);
  };
  const narrow = () =>
    change((path, it) => files.set(path, { ...it, enum: it.enum.length > 1 ? it.enum.slice(1) : it.enum }));
  const EDITS = [
    narrow,
    () => change((path, it) => files.set(path, { ...it, enum: [...new Set([...it.enum, random.pick(WORDS)])] })),
    () => change((path, it) => files.set(path, { ...it, default: "a" })),
    () => change((path) => files.delete(path) && project.remove(path)),
    () =>
      change((path, it) => {
        const to = freePath();
        renameSync(path, to);
        files.set(to, it).delete(path);
      }),
    () => files.set(freePath(), { title: `new ${random.below(1e9)}`, type: "string", enum: random.some(WORDS, 3) }),
    () => {
      const [one, other] = random.some([...files.values()].filter(({ $id }) => $id).concat({}), 4);
      if (one.$id && other?.$id) [one.$id, other.$id] = [other.$id, one.$id];
    },
    ...[
      { exclude: [random.pick(FOLDERS)] },
      { paths: ["api"] },
      { mode: "backward" },
      { mode: "forward" },
      { formats: "assert" },
      { resources: { "urn:map:": "alt" } },
    ].map((part) => () => {
      settings = { ...settings, ...part };
    }),
  ];
  const statusNow = () =>
    project.check({ against: "main" }).then(
      ({ status }) => status,
      (error) => (error instanceof InputError ? "error" : Promise.reject(error)),
    );
  for (const edit of random.list(1, 3, () => random.pick([...EDITS, narrow]))) {
    edit();
    save();
  }
  let excused = [];
  if (random.oneIn(3) && (await statusNow()) === "fail") {
    // What is waived may pass. What a further edit loses may not, in a schema that is still gated as it was.
    await acceptAll(project);
    const waived = readWhole(project.root);
    const isStillGated = (text) =>
      waived.mode === then.mode && waived.gated.has(text.replace(/ (loses|gains|is) .*/, ""));
    narrow();
    save();
    excused = [
      ...breaksBetween(then, waived),
      ...breaksBetween(then, readWhole(project.root)).filter((it) => !isStillGated(it)),
    ];
  }
  commitVendor();
  const breaks = breaksBetween(then, readWhole(project.root)).filter((text) => !excused.includes(text));
  if (hasSubmodule && random.oneIn(2)) {
    // As in a CI clone.
    project.git("add", "--all");
    project.remove("vendor");
    cpSync("api/.keep", "vendor/.keep");
  }
  return { breaks, status: await statusNow() };
}
