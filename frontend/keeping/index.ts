// No input is lost. The order counts: after a swap, the caret is set once the words are back.
import "./outbox.ts";
import "./unsent.ts";
import "./caret.ts";
import "./returning.ts";
import "./late-pictures.ts";
