export { byText } from "../wording.js";
