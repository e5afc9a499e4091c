import { meanTheSame } from "../differences.js";
import { areNamesakes } from "../meaning/labels.js";
import { timeAt } from "../meaning/times.js";
import { describeValue } from "../properties/property.js";
import { fieldOf, type Leaf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import type { Flow } from "../trace/trace.js";
import { covering, type Expectation, misconverted, samplesOf, UNCHANGED } from "./expectation.js";

/** A text whose name, description and schema are what they were arrives as it is. */
export const textsKept: Expectation = function* (survey) {
  const { loses } = survey.reader;
  for (const flows of survey.routes.values()) {
    const [first] = flows as [Flow];
    if (
      !survey.isDirect(first) ||
      first.from.isKey ||
      covering(loses, first.from) ||
      survey.targetsOf(first.from).size > 1
    )
      continue;
    const changed = samplesOf(flows).find(
      ([{ from, to }, { input, output }]) =>
        typeof input === "string" &&
        input !== output &&
        !timeAt(from, input) &&
        areNamesakes(from, to) &&
        from.space.shape === to.space.shape &&
        !meanTheSame({ ...from, value: input }, output),
    );
    if (changed) yield misconverted(...changed, UNCHANGED);
  }
};

/** All items of a list, and all levels of a recursion, are converted alike. */
export const evenlyConverted: Expectation = function* (survey) {
  for (const { flows } of survey.traces) {
    const alone = flows.filter((flow) => survey.partnersOf(flow).length === 0);
    const idsOf = ({ above }: Leaf) => above?.here.nodes.filter((node) => node.properties).map(({ id }) => id);
    for (const group of groupedBy(
      alone,
      ({ from, to }) => `${fieldOf(from)} ${fieldOf(to)} ${idsOf(from)} ${idsOf(to)}`,
    )) {
      for (const same of groupedBy(group.length > 1 ? samplesOf(group) : [], ([, { input }]) => input)) {
        // Leaving a value as it was, in one place only, is the mark of a conversion that stops short.
        const [kept, changed] = [true, false].map((isKept) =>
          same.find(([, { input, output }]) => (input === output) === isKept),
        );
        if (kept && changed)
          yield misconverted(
            ...kept,
            `it becomes ${describeValue(changed[1].output)} in another item or at another depth`,
          );
      }
    }
  }
};
