// Lining up the backs: from the test sheet to the saved printer.

import { el, explained } from "../../dom.js";
import { get } from "../store.js";

const SCALES = [..."ABCDEF"];

/** `download` gets a test sheet, `settings` gives the paper and the edge as JSON, and `onSaved` is told of a new printer. */
export function calibration(download, settings, onSaved) {
  const readings = SCALES.map((letter) =>
    el("input", { required: "", inputmode: "decimal", "aria-label": `Scale ${letter}`, placeholder: "10" }),
  );
  const name = el("input", { required: "", value: "My printer" });
  const result = el("div", { role: "status" });
  const check = (text, advice) =>
    el(
      "label.check",
      el("input", { type: "checkbox", required: "" }),
      el("span", text, el("span.quiet", ` ${advice}`)),
    );
  const sheet = (label, query) =>
    el("button", { type: "button", onclick: ({ target }) => download(target, query) }, label);

  async function onsubmit(event) {
    event.preventDefault();
    const query = [["name", name.value], ...readings.map((input) => ["reading", input.value])];
    const { answer, problems } = await get("print/readings", query, settings());
    if (problems) return result.replaceChildren(el("p.refused", explained(problems[0])));
    const told = el(
      "p",
      `From now on, each second side is ${answer.correction}. To see that it worked, print the proof: every scale should read 10.`,
    );
    result.replaceChildren(
      el(
        "div.print-note",
        el("h3", "Saved ", el("bdi", answer.name)),
        told,
        el("div.group", sheet("Download the proof", { name: answer.name })),
      ),
    );
    result.scrollIntoView({ block: "nearest" });
    return onSaved();
  }

  const step = (title, ...content) => el("li", el("h3", title), content);
  return el(
    "form.calibration",
    { onsubmit },
    el(
      "p",
      "Most printers put the second side a little off. Measure yours once, on one sheet of plain paper, and every later print is corrected.",
    ),
    el(
      "ol",
      step(
        "Print the test sheet",
        el("p", "Print it at actual size (100%), two-sided, and turn it as you will turn the cards."),
        sheet("Download the test sheet", {}),
      ),
      step(
        "Check it",
        check("A bank card ends at 100, both across and down.", "If not, turn off “Fit to page”, and print it again."),
        check(
          "Against the light, the spot is in the box “Flip is right”.",
          "If not, choose the other edge when you print it.",
        ),
      ),
      step(
        "Read the six scales against the light",
        el("p", "Where does the line from the back cross each? Perfect is 10, and halves help."),
        el(
          "div.readings",
          readings.map((input, at) => el("label", SCALES[at], input)),
        ),
      ),
      step(
        "Save the printer",
        el("div.group", el("label", "Its name ", name), el("button.primary", "Save the printer")),
      ),
    ),
    result,
  );
}
