// The panel with all that can be set on the selected part.

import { el, show } from "../../dom.js";
import { pickIcon } from "../icons.js";
import { PICTURES, chooseFiles, upload } from "../uploads.js";
import { duplicate, remove, reorder } from "./commands.js";
import {
  button,
  choice,
  computed,
  current,
  fieldOptions,
  labelled,
  menu,
  modeOf,
  number,
  outline,
  paint,
  pair,
  resetInputs,
  slotOf,
  textInput,
  updateInputs,
  valueOf,
} from "./inputs.js";
import { finerLettering, lettering, words } from "./lettering.js";
import { kindOf, nameOf } from "./names.js";
import { ALIGNS, freePlace, placeInLayout } from "./placing.js";
import { ruleInputs } from "./rules.js";
import { design, handle, isInLayout, isLayout, lineage, select } from "./state.js";

const SHAPES = ["svg", "g", "path", "rect", "circle", "ellipse", "line", "polygon", "polyline"];
export const properties = el("div.properties");
/** It is kept up to date even during typing, which may add a condition. */
const rules = el("div");
let shownHandle = null;
let handles = 0;

const group = (title, ...rows) => el("fieldset", el("legend", title), rows);

function picture(part) {
  const source = slotOf("href" in part.values || !("xlink:href" in part.values) ? "href" : "xlink:href");
  const items = lineage(part).some((it) => it.for?.how === "each") ? [["item", "this item"]] : [];
  const field = {
    get: () => source.get().field ?? "",
    set: (name) => source.set(name && { field: name, otherwise: "", tone: "" }),
  };
  const fromDisk = async () => {
    const [path] = await upload(await chooseFiles(PICTURES));
    if (path) source.set(path);
  };
  const choose = labelled(
    "Choose",
    button("Picture…", fromDisk),
    button("Icon…", () => pickIcon((name) => source.set(`{${name}}`))),
  );
  return [
    source.get().line
      ? computed(source)
      : [
          labelled(
            "Field",
            menu("Picture from a field", field, [["", "None: the same on all"], ...items, ...fieldOptions("picture")]),
          ),
          choose,
        ],
    choice("Fit", "fit", {
      "": "Show all of it",
      contain: "Show all of it",
      auto: "Fill, but show icons whole",
      cover: "Fill, and crop",
      stretch: "Stretch",
    }),
    paint("Icon colour", slotOf("color"), { none: "As around it", mayFade: false }),
  ];
}

function layout(part) {
  const isRow = part.name === "row";
  const along = {
    "": isRow ? "Left" : "Top",
    center: "Middle",
    end: isRow ? "Right" : "Bottom",
    "space-between": "Spread out",
  };
  return [
    number("Gap", "gap", { min: -100 }),
    choice("Parts sit", "justify", along),
    choice("Across it", "align", ALIGNS),
    isRow && choice("If too long", "wrap", { "": "Stay on one line", true: "Start a new line" }),
  ];
}

function boxLook() {
  const border = slotOf("border-color", (color) => (color ? {} : { "border-width": null }));
  return [
    paint("Background", slotOf("background"), { none: "None", start: "#fff6dd" }),
    paint("Border", border, { none: "None", mayFade: false, start: "#22304a" }),
    modeOf(border.get()) && number("Its width", "border-width", { min: 0.1, step: 0.5 }),
    pair(number("Corners", "radius"), number("Padding", "padding")),
  ];
}

/** For what the controls above leave out. */
function everything(part) {
  const names = Object.keys(part.values).filter(
    (name) =>
      name !== "words" && !name.startsWith("xmlns") && !["gradient", "field"].includes(modeOf(part.values[name])),
  );
  return el(
    "details",
    el("summary", `As in ${design.file}, line ${part.line}`),
    names.map((name) => labelled(name, textInput(`The value of ${name}`, slotOf(name)))),
  );
}

function panel(part) {
  const { name, isRoot, isWhole } = part;
  const isBoxed =
    ["image", "row", "column"].includes(name) || (name === "text" && (isInLayout(part) || "width" in part.values));
  const isDrawn = isBoxed || name === "text" || SHAPES.includes(name);
  const actions = [
    button("↑", () => reorder(-1), "Earlier, or further back"),
    button("↓", () => reorder(1), "Later, or further in front"),
  ];
  const noFill = {
    get: () => valueOf("fill") || "black",
    set: (value, typing) => slotOf("fill").set(value || "none", typing),
  };
  return [
    el(
      "div.heading",
      el("h3", kindOf(part)),
      isWhole && [
        el("span.segments", actions),
        button("Copy", duplicate, "Duplicate the part"),
        button("Delete", remove, "Delete the part"),
      ],
    ),
    isRoot &&
      el(
        "p.quiet",
        "Click a part of the card to change it. What you set here holds for each text that says nothing else.",
      ),
    "words" in part.values && words(part),
    name === "text" &&
      part.children.map((it) =>
        el(
          "p",
          button(`Its words: ${nameOf(it)}`, () =>
            select(design.parts.find((now) => now.line === it.line && now.name === it.name)),
          ),
        ),
      ),
    name === "image" && picture(part),
    isLayout(part) && layout(part),
    (isRoot || ["text", "tspan"].includes(name)) && lettering(part),
    !isRoot &&
      SHAPES.includes(name) && [
        paint("Fill", noFill, { none: "None" }),
        outline(),
        name === "rect" && number("Corners", "rx"),
      ],
    !isRoot && isDrawn && number("Opacity", "opacity", { max: 1, step: 0.05, placeholder: "1" }),
    isWhole && isDrawn && group("On which cards", rules),
    isBoxed && group("Its box", boxLook()),
    !isRoot && isDrawn && part.isOnCard && group("Its place", isInLayout(part) ? placeInLayout(part) : freePlace(part)),
    isLayout(part) && group("The texts in it", lettering(part)),
    name === "text" && group("Finer points", finerLettering(part)),
    everything(part),
  ];
}

/** The controls are made anew only if other ones are needed, so that typing and an open colour picker go on. */
export function showProperties() {
  const part = current();
  if (!part) return show(properties, null, () => []);
  if (handle !== shownHandle) [shownHandle, handles, properties.scrollTop] = [handle, handles + 1, 0];
  const isTyping = properties.querySelector(":is(input, textarea)[data-is-typed]:focus");
  const [focused, isOpen] = [properties.querySelector(":focus")?.ariaLabel, properties.querySelector("details")?.open];
  const kinds = Object.entries(part.values).map(([name, it]) => [
    name,
    typeof it === "string"
      ? [it === "none", Number.isNaN(Number(it))]
      : [it?.line, modeOf(it), it?.colors?.map(modeOf)],
  ]);
  const shape = [
    handles,
    kindOf(part),
    part.line,
    part.holder?.name,
    part.boxes.length > 0,
    kinds,
    part.if,
    part.for,
    design.fields,
    design.fonts,
    design.colors,
    design.parts.length,
  ];
  if (!isTyping || properties.dataset.handle !== String(handles)) {
    show(properties, shape, () => (resetInputs(), panel(part)));
    show(rules, shape, () => ruleInputs(part));
    properties.querySelector("details").open = Boolean(isOpen);
    if (focused && !properties.matches(":focus-within"))
      [...properties.querySelectorAll("[aria-label]")].find((it) => it.ariaLabel === focused)?.focus();
  } else if (!rules.matches(":focus-within")) show(rules, shape, () => ruleInputs(part));
  properties.dataset.handle = handles;
  return updateInputs();
}
