// Steps through the states of each path.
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
