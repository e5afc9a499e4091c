export { dateTime } from "../../schema/formats/time.js";
