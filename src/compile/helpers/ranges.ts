export { rangeOf } from "../../runtime/range.js";
