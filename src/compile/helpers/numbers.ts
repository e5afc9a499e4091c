export { addNumberChecks } from "../../validate/checks/numbers.js";
