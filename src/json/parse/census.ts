export { isPlainObject } from "../value.js";
