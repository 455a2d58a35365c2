for (const path of document.querySelectorAll(".path")) {
  const figures = path.querySelectorAll("figure");
  const slider = path.querySelector("input");
  const show = (step) => {
    slider.value = step; // The slider keeps it within range.
    figures.forEach((figure, number) => { figure.hidden = number !== slider.valueAsNumber; });
  };
  slider.addEventListener("input", () => show(slider.value));
  for (const button of path.querySelectorAll("button")) {
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.step)));
  }
  path.addEventListener("keydown", (event) => {
    const now = slider.valueAsNumber;
    const step = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: figures.length - 1 }[event.key];
    if (step !== undefined && !event.altKey && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      show(step);
    }
  });
}

const filter = document.getElementById("filter");
const sections = [...document.querySelectorAll("section")];

function narrow() {
  const { kind, words } = filter.elements;
  const wanted = words.value.toLowerCase().split(/\s+/);
  for (const section of sections) {
    const fits = (!kind.value || section.dataset.kinds.split(" ").includes(kind.value))
      && wanted.every((word) => section.dataset.words.toLowerCase().includes(word));
    section.hidden = document.getElementById(`row-${section.id}`).hidden = !fits;
  }
  for (const folder of document.querySelectorAll(".folder")) {
    folder.hidden = !folder.querySelector(".result:not([hidden])");
  }
  const shown = sections.filter((section) => !section.hidden).length;
  filter.querySelector("[role=status]").textContent = shown < sections.length ? `${shown} of ${sections.length} shown` : "";
}

filter.addEventListener("input", narrow);
filter.addEventListener("submit", (event) => event.preventDefault());
// A link from elsewhere may lead to a result that the filter hides.
addEventListener("hashchange", () => {
  const target = document.querySelector(":target");
  if (target?.hidden) {
    filter.reset();
    narrow();
    target.scrollIntoView();
  }
});
