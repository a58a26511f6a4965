import { setUpChoices } from "../desk/choices.ts";
import { setUpCursor } from "../desk/cursor.ts";
import { followDecisions } from "../desk/decided.ts";
import { setUpDivider, setUpSides } from "../desk/halves.ts";
import { Tabs } from "../desk/tabs.ts";

export default function (desk: HTMLElement): void {
  setUpDivider(desk);
  setUpSides(desk);
  followDecisions(desk);
  setUpChoices(desk);
  setUpCursor(desk, new Tabs(desk));
}
