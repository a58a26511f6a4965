const SPLIT_KEY = "threepass:split";
const [NARROWEST, WIDEST] = [25, 75];

/** The divider between paper and worksheet and, on a narrow screen, the switch between them. */
export default function (desk) {
  const divider = desk.querySelector(".divider");
  const split = (percent) => {
    const bounded = Math.round(Math.min(WIDEST, Math.max(NARROWEST, percent)));
    desk.style.setProperty("--split", `${bounded}%`);
    divider.ariaValueNow = bounded;
    localStorage.setItem(SPLIT_KEY, bounded);
  };
  split(Number(localStorage.getItem(SPLIT_KEY) ?? divider.ariaValueNow));

  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", (event) => {
    if (divider.hasPointerCapture(event.pointerId)) split((100 * event.clientX) / desk.clientWidth);
  });
  divider.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -2, ArrowRight: 2 }[event.key];
    if (step) split(Number(divider.ariaValueNow) + step);
  });

  const switches = desk.querySelectorAll("[data-show]");
  const show = (side) => {
    desk.dataset.showing = side;
    for (const button of switches) button.ariaPressed = button.dataset.show === side;
  };
  for (const button of switches) button.addEventListener("click", () => show(button.dataset.show));
  // Addresses such as #page=3 name a place in the paper; any other names a prompt.
  const followHash = () => location.hash && show(location.hash.includes("=") ? "paper" : "worksheet");
  followHash();
  addEventListener("hashchange", followHash);
  desk.querySelector(".worksheet").addEventListener("click", ({ target }) => {
    if (target.closest("a")?.hash.includes("=")) show("paper");
  });
  desk.addEventListener("viewer:wanted", () => show("paper"));
  document.addEventListener("checklists:changed", (event) => event.detail?.open && show("worksheet"));
}
