// A link to another edition opens the section that is being read, or repeats the search.
for (const use of ["click", "auxclick", "contextmenu"]) {
  document.addEventListener(use, ({ target }) => {
    if (!target.matches("a.edition")) return;
    const begun = [...document.querySelectorAll("article section section")].filter(
      (section) => scrollY > 0 && section.getBoundingClientRect().top < 120,
    );
    target.hash = begun.at(-1)?.id ?? "";
    target.search = location.search;
  });
}
