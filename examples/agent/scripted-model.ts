/** Stands in for a model. It gets two things wrong until it is told what they are. */
export async function scriptedModel(_input: unknown, issues: readonly unknown[]) {
  const action = { description: "Update the help pages", owner: "support" };
  const summary = "The release ships on Friday.";
  return {
    output:
      issues.length === 0
        ? { summary, actions: [action], reviewRequired: "false" }
        : { summary, actions: [{ ...action, dueDate: null }], reviewRequired: true },
    toolCalls: [{ name: "mail.send", arguments: { to: "team@example.com", body: summary } }],
  };
}
