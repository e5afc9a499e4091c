import { gather } from "../../collections/groups.js";
import { approvalWeakened, checkWeakened, policyLoosened, sideEffectsRaised, toolAllowed } from "./authority.js";
import { closedRules } from "./closed.js";
import { conditionRules } from "./condition.js";
import { checkContains, containsRules } from "./contains.js";
import { definitionAdded, definitionRemoved } from "./definition.js";
import { checkDependentRequired, dependencyRules } from "./dependency.js";
import { checkEnum, enumRules } from "./enum.js";
import { checkExclusion, exclusionRules } from "./exclusion.js";
import { fieldAdded, fieldRemoved, fieldRenamed } from "./fields.js";
import { checkFormat, formatRules } from "./format.js";
import { undecided, unnamedBreak } from "./general.js";
import { keywordIgnored } from "./ignored.js";
import { LENGTH_CHECKS, lengthRules } from "./length.js";
import { defaultChanged, meaningChanged, meaningDropped } from "./meaning.js";
import { checkNames, namesRules } from "./names.js";
import type { KeywordCheck } from "./obligation.js";
import { OPERATION_RULES } from "./operation.js";
import { checkPattern, patternRules } from "./pattern.js";
import { RANGE_CHECKS, rangeRules } from "./range.js";
import { checkRequired, requiredRules } from "./required.js";
import type { Rule } from "./rule.js";
import {
  descriptionChanged,
  outputAdded,
  outputRemoved,
  readOnlyLost,
  safetyWeakened,
  toolAdded,
  toolRemoved,
  toolUnusable,
} from "./tool.js";
import { checkType, typeChanged, typeRules } from "./type.js";
import { overlapRules, unionRules } from "./union.js";
import { checkUnique, uniqueRules } from "./unique.js";
import { valueRules } from "./value.js";

const MIRRORED = [
  requiredRules,
  closedRules,
  typeRules,
  enumRules,
  rangeRules,
  lengthRules,
  patternRules,
  formatRules,
  valueRules,
  namesRules,
  uniqueRules,
  containsRules,
  unionRules,
  overlapRules,
  conditionRules,
  dependencyRules,
  exclusionRules,
];

/** Every rule, in the order of the reference. */
export const RULES: readonly Rule[] = [
  fieldAdded,
  fieldRemoved,
  fieldRenamed,
  typeChanged,
  ...gather(MIRRORED, ({ backward, forward }) => [backward, forward]),
  meaningChanged,
  meaningDropped,
  defaultChanged,
  keywordIgnored,
  definitionRemoved,
  definitionAdded,
  toolRemoved,
  toolAdded,
  outputRemoved,
  outputAdded,
  toolUnusable,
  readOnlyLost,
  safetyWeakened,
  descriptionChanged,
  ...OPERATION_RULES,
  toolAllowed,
  sideEffectsRaised,
  checkWeakened,
  approvalWeakened,
  policyLoosened,
  undecided,
  unnamedBreak,
];

/** With the splitting of children, unions and conditions in `breaks/`, these cover every field of a node. */
export const KEYWORD_CHECKS: readonly KeywordCheck[] = [
  checkType,
  checkEnum,
  ...RANGE_CHECKS,
  ...LENGTH_CHECKS,
  checkPattern,
  checkFormat,
  checkRequired,
  checkDependentRequired,
  checkNames,
  checkUnique,
  checkContains,
  checkExclusion,
];
