// Narrows the results. The filter is kept in the address, so Back, a reload and a copied link all keep it.
const filter = document.getElementById("filter");
const sections = [...document.querySelectorAll("section")];
const texts = new Map(sections.map((section) => [section, searchable(section.dataset.words)]));
const FIELDS = ["show", "words"];
let query = null; // The query of the address, when it was last read or written.

function narrow() {
  const kind = filter.elements.show.value;
  const terms = searchTerms(filter.elements.words.value);
  for (const section of sections) {
    const isOfKind = !kind || section.dataset.kinds.split(" ").includes(kind);
    section.hidden = !(isOfKind && terms.every((term) => texts.get(section).includes(term)));
    document.getElementById(`row-${section.id}`).hidden = section.hidden;
  }
  for (const folder of document.querySelectorAll(".folder")) {
    folder.hidden = !folder.querySelector(".result:not([hidden])");
  }
  const shown = sections.filter((section) => !section.hidden).length;
  filter.querySelector("[role=status]").textContent = shown < sections.length ? `${shown} of ${sections.length} shown` : "";
}

function writeAddress(anchor) {
  const address = new URL(location.href);
  for (const name of FIELDS) {
    const { value } = filter.elements[name];
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = anchor;
  try {
    history.replaceState(null, "", address);
  } catch {
    // A preview or a frame may not let the page change its address. The filter works without it.
  }
  query = location.search;
}

function followAddress() {
  if (location.search !== query) {
    query = location.search;
    filter.reset();
    for (const name of FIELDS) filter.elements[name].value = new URLSearchParams(query).get(name) ?? "";
    narrow();
  }
  // A link from elsewhere may lead to a result that the filter hides.
  const target = document.getElementById(location.hash.slice(1));
  if (target?.hidden) {
    filter.reset();
    narrow();
    writeAddress(location.hash);
    target.scrollIntoView();
  }
}

filter.addEventListener("input", () => {
  narrow();
  writeAddress(""); // The reader is at the list now, and no longer at the result that was opened last.
});
filter.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", followAddress);
followAddress();
