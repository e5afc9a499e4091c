export { hasConstraints, linksOf } from "../../view/parts.js";
