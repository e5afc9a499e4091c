export { loadSchema, splitArgument } from "../schemas/argument.js";
