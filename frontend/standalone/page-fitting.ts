// Goes inside an exported page, with the sheet that the build writes beside it.
import "../lib/fitting.ts";
import "../styles/fitting.css";
