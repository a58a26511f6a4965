// A page that the reader returns to shows what the server holds, not what the browser remembers.

// Some browsers keep a whole page in memory for Back, even one that they were told not to store.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// They also put controls back as they were left, over newer values, unless autocomplete is off.
for (const control of document.querySelectorAll(":is(input, select, textarea):not([autocomplete])")) {
  if (document.body.dataset.account) control.setAttribute("autocomplete", "off");
}
