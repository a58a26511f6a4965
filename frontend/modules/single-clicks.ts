// The second click of a double click would take back what the first one did to a button that stays pressed.
export default function (root: HTMLElement): void {
  root.addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && (event.target as Element).closest("[aria-pressed]")) event.stopPropagation();
    },
    { capture: true },
  );
}
