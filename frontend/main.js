for (const element of document.querySelectorAll("[data-module]"))
  import(`./modules/${element.dataset.module}.js`).then((module) => module.default(element));
