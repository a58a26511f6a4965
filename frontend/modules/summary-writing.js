// The writing page's side column speaks to its editor: go to a finding's line, insert a figure or table.
export default function (page) {
  page.addEventListener("click", (event) => {
    const button = event.target.closest("[data-line], [data-insert]");
    if (!button) return;
    const { line, insert } = button.dataset;
    const [name, detail] = insert ? ["text:insert", { markdown: insert }] : ["text:goto", { line: Number(line) }];
    page.querySelector("#summary-text .editor").dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  });
}
