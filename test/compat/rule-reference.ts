import { RULES } from "../../src/compat/rules/index.js";

const INTRODUCTION = `# Rules

Every finding has one of these ids, and \`schemaferry explain RULE\` prints its entry. A rule only names what was found:
the [verdicts](verdicts.md) come from the solver.

Most rules come in pairs. A narrowing breaks backward (the new reader rejects what old writers wrote), and the widening
that undoes it breaks forward. Semantic rules have the direction \`both\` and count in every mode.

This page is written from \`src/compat/rules\`. After changing a rule, run \`npx vitest run test/compat/rules -u\`.
`;

export function ruleReference(): string {
  const rows = RULES.map(({ id, summary }) => `- [\`${id}\`](#${id}): ${summary}`);
  const entries = RULES.map(({ id, summary, explanation, example }) =>
    [
      `## ${id}`,
      `${summary}. ${explanation}`,
      `\`\`\`diff\n- ${JSON.stringify(example.old)}\n+ ${JSON.stringify(example.new)}\n\`\`\``,
    ].join("\n\n"),
  );
  return `${[INTRODUCTION.trim(), rows.join("\n"), ...entries].join("\n\n")}\n`;
}
