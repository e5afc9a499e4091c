import type { Status } from "../compat/policy.js";
import { EXIT, type ExitCode } from "./command.js";

export const EXIT_FOR: Record<Status, ExitCode> = { pass: EXIT.passed, fail: EXIT.failed, undecided: EXIT.undecided };
