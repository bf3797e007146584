// The properties that say where a part lies.

import { el } from "../../dom.js";
import { place, takeOut } from "./commands.js";
import {
  bound,
  button,
  choice,
  computed,
  current,
  labelled,
  menu,
  number,
  numberInput,
  pair,
  slotOf,
  valueOf,
} from "./inputs.js";
import { poseOf, unit } from "./poses.js";
import { setValues } from "./state.js";

export const ALIGNS = { "": "Stretch", start: "Start", center: "Middle", end: "End" };

/** Its numbers are in the template's units, as if it were not turned. */
export function freePlace(part) {
  const input = (label, name, get, alter) => {
    const box = el("input", { type: "number", step: "any", "aria-label": label });
    box.addEventListener(
      "change",
      () =>
        box.value && place((it) => ({ ...it, ...alter(it, box.valueAsNumber * (name === "transform" ? 1 : unit())) })),
    );
    const shown = () =>
      poseOf(current()) && Math.round((get(poseOf(current())) / (name === "transform" ? 1 : unit())) * 10) / 10;
    return labelled(label, computed(slotOf(name)) || bound(box, () => (box.value = shown() ?? "")));
  };
  const sized = (axis, size) => (it, to) => ({
    [size]: Math.max(0.1, to),
    [axis]: it[axis] + (it.turn ? 0 : (Math.max(0.1, to) - it[size]) / 2),
  });
  return part.boxes.length === 0
    ? el("p.quiet", "It is not on this card.")
    : [
        pair(
          input(
            "Left",
            "x",
            (it) => it.x - it.width / 2,
            (it, to) => ({ x: to + it.width / 2 }),
          ),
          input(
            "Top",
            "y",
            (it) => it.y - it.height / 2,
            (it, to) => ({ y: to + it.height / 2 }),
          ),
        ),
        pair(
          input("Width", "width", (it) => it.width, sized("x", "width")),
          input("Height", "height", (it) => it.height, sized("y", "height")),
        ),
        input(
          "Turn",
          "transform",
          (it) => it.turn,
          (_, turn) => ({ turn }),
        ),
      ];
}

export function placeInLayout(part) {
  const around = part.holder.name;
  const size = (label, name) => labelled(label, numberInput(label, slotOf(name), { placeholder: "auto" }));
  const along = around === "row" ? "width" : "height";
  const grow = {
    get: () => valueOf("grow"),
    set: (value) => setValues({ grow: value || null, ...(value && { [along]: null }) }),
  };
  return [
    pair(size("Width", "width"), size("Height", "height")),
    labelled(
      "Spare room",
      menu("Spare room", grow, [
        ["", "Takes none"],
        ["1", "Takes a share"],
        ["2", "Takes two shares"],
        ["3", "Takes three shares"],
      ]),
    ),
    pair(size("At least", `min-${along}`), number("Margin", "margin", { min: -500 })),
    choice("Across", "align-self", { ...ALIGNS, "": `As the ${around} says`, stretch: "Stretch" }),
    button(`Take it out of the ${around}`, takeOut),
  ];
}
