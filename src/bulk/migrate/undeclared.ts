export { isContainer, type UndeclaredKey, UndeclaredKeys } from "../../runtime/undeclared.js";
