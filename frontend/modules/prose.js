import { typeset } from "../lib/math.js";
import "../lib/previews.js";

export default typeset;
