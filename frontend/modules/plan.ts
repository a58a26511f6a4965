// The checklist sticks to the panel's top only while it is folded, so a step that is unfolded must be brought into view.
export default function (plan: HTMLElement): void {
  for (const step of plan.querySelectorAll<HTMLDetailsElement>(".plan-step")) {
    const summary = step.querySelector("summary") as HTMLElement;
    summary.addEventListener("click", () => requestAnimationFrame(() => summary.scrollIntoView({ block: "nearest" })));
  }
}
