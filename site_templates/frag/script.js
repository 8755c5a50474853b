// Steps through a round go by go, with everyone where they stood once that go was over.
"use strict";

Turnpost.whenReady(() => {
  for (const round of document.querySelectorAll("[data-steps]")) {
    const all = (selector) => [...round.querySelectorAll(selector)];
    const steps = JSON.parse(round.dataset.steps);
    const [chooser, caption] = ["select", ".caption"].map((each) => round.querySelector(each));
    const reveal = (shape, shown) => shape.setAttribute("visibility", shown ? "visible" : "hidden");

    function show() {
      const step = chooser.value;
      const centres = new Map(steps.slice(0, step ? Number(step) + 1 : undefined).flatMap(Object.entries));
      for (const fighter of all("[data-fighter]")) {
        const centre = centres.get(fighter.dataset.fighter);
        reveal(fighter, centre);
        if (centre) fighter.setAttribute("transform", `translate(${centre.join(" ")})`);
      }
      for (const go of all("[data-go]")) reveal(go, !step || go.dataset.go === step);
      for (const marks of all("[data-marks]")) reveal(marks, marks.dataset.marks === step);
      const told = round.nextElementSibling.querySelectorAll(`[data-told="${step}"] li`);
      caption.replaceChildren(...[...told].map((line) => line.cloneNode(true)));
      caption.hidden = !told.length;
    }

    for (const button of all("[data-by]")) {
      button.addEventListener("click", () => {
        chooser.selectedIndex = (chooser.selectedIndex + Number(button.dataset.by) + chooser.length) % chooser.length;
        show();
      });
    }
    chooser.addEventListener("input", show);
    round.querySelector(".stepper").hidden = false;
    show();
  }
});
