// The panel with all that can be set on the selected part.

import { el, show, svg } from "../../dom.js";
import { put } from "../controls.js";
import { pickIcon } from "../icons.js";
import { FONTS, PICTURES, chooseFiles, upload } from "../uploads.js";
import { duplicate, place, remove, reorder, takeOut } from "./commands.js";
import {
  bound,
  buttons,
  computed,
  current,
  fieldOptions,
  inherited,
  labelled,
  menu,
  modeOf,
  numberInput,
  paint,
  resetInputs,
  slotOf,
  textInput,
  toggle,
  updateInputs,
  valueOf,
} from "./inputs.js";
import { kindOf, nameOf } from "./names.js";
import { addFont } from "./palette.js";
import { poseOf, unit } from "./poses.js";
import { ruleInputs } from "./rules.js";
import { change, design, handle, isInLayout, isLayout, lineage, select, setValues } from "./state.js";

const SHAPES = ["svg", "g", "path", "rect", "circle", "ellipse", "line", "polygon", "polyline"];
const ALIGNS = { "": "Stretch", start: "Start", center: "Middle", end: "End" };
export const properties = el("div.properties");
let shownHandle = null;
let handles = 0;

const group = (title, ...rows) => el("fieldset", el("legend", title), rows);
const number = (label, name, options) => labelled(label, numberInput(label, slotOf(name), options));
const choice = (label, name, options) => labelled(label, menu(label, slotOf(name), options));
const pair = (...rows) => el("div.pair", rows);
const button = (label, onclick, title = label) =>
  el("button", { type: "button", onclick, title, "aria-label": title }, label);
const lines = (d) => svg("svg.sign", { viewBox: "0 0 20 20" }, svg("path", { d }));

function words(part) {
  const box = textInput("Words", slotOf("words"), { rows: 2 }, "textarea");
  if (box.tagName !== "TEXTAREA") return box;
  const items = lineage(part).some((it) => ["each", "pairs"].includes(it.for?.how)) ? [["item", "this item"]] : [];
  const others = [
    ["deck.name", "the game's name"],
    ["card.number", "the card's number"],
    ["card.kind", "the card's kind"],
  ];
  const insert = { get: () => "", set: (field) => put(box, `{{ ${field} }}`) };
  const icon = () => {
    const { selectionStart, selectionEnd } = box;
    pickIcon((name) => put(box, `{${name}}`, selectionStart, selectionEnd));
  };
  return [
    box,
    el(
      "div.group",
      menu("Insert a field", insert, [["", "Insert a field…"], ...items, ...fieldOptions(), ...others]),
      button("Icon…", icon, "Insert an icon"),
    ),
  ];
}

function lettering(part) {
  const fonts = [
    ["", "As around it"],
    ["title", "The deck's title font"],
    ["text", "The deck's text font"],
    ...design.fonts.map((it) => [it, it]),
    ["…", "From a file…"],
  ];
  const font = {
    get: () => valueOf("font-family"),
    set: async (name) =>
      name === "…" ? (updateInputs(), addFont(await chooseFiles(FONTS, true))) : slotOf("font-family").set(name),
  };
  const isBox = part.name !== "text" || isInLayout(part) || "width" in part.values;
  const [name, values] = isBox
    ? ["text-align", ["left", "center", "right"]]
    : ["text-anchor", ["start", "middle", "end"]];
  const across = [
    [values[0], "Align left", lines("M3 5H17M3 10H11M3 15H14")],
    [values[1], "Align centre", lines("M3 5H17M6 10H14M4 15H16")],
    [values[2], "Align right", lines("M3 5H17M9 10H17M6 15H17")],
  ];
  const down = [
    ["top", "Align top", lines("M3 3H17M6 7H14")],
    ["middle", "Align middle", lines("M3 10H17M6 6H14M6 14H14")],
    ["bottom", "Align bottom", lines("M3 17H17M6 13H14")],
  ];
  const styles = [
    toggle("font-weight", "bold", "normal", "Bold", el("b", "B")),
    toggle("font-style", "italic", "normal", "Italic", el("i", "I")),
    toggle("text-transform", "uppercase", "none", "Capitals", "AA"),
  ];
  return [
    labelled("Font", menu("Font", font, fonts)),
    labelled(
      "Size",
      numberInput("Font size", slotOf("font-size"), { min: 1, step: 0.5, placeholder: inherited("font-size") ?? "12" }),
      el("span.segments", styles),
    ),
    paint("Colour", slotOf("fill"), { none: "As around it", mayFade: false, start: inherited("fill") ?? "#000000" }),
    labelled(
      "Align",
      buttons(slotOf(name), across, () => valueOf(name) || inherited(name) || values[0]),
      part.name === "text" &&
        isBox &&
        buttons(slotOf("vertical-align"), down, () => valueOf("vertical-align") || "top"),
    ),
  ];
}

function finerLettering(part) {
  const others = design.parts.filter(
    (it) =>
      it !== part &&
      !it.isRoot &&
      it.isOnCard &&
      it.holder.isRoot &&
      !lineage(part).includes(it) &&
      kindOf(it) !== "Background",
  );
  const avoided = () => String(others.findIndex((it) => `#${it.values.id}` === valueOf("avoid")));
  const avoid = {
    get: () => (typeof valueOf("avoid") === "string" ? avoided() : valueOf("avoid")),
    set: (at) => change({ change: "avoid", other: design.parts.find((it) => it.line === others[at]?.line)?.key ?? "" }),
  };
  return [
    pair(
      number("Line height", "line-height", { step: 0.05, min: 0.5, placeholder: "1.2" }),
      number("Spacing", "letter-spacing", { step: 0.1, min: -5 }),
    ),
    labelled(
      "Shrinks to",
      numberInput("Smallest font size", slotOf("min-font-size"), { min: 1, step: 0.5, placeholder: "70%" }),
    ),
    labelled(
      "Flows round",
      menu("Flows round", avoid, [["-1", "Nothing"], ...others.map((it, at) => [String(at), nameOf(it)])]),
    ),
    outline((color) => ({ "paint-order": color ? "stroke" : null, "stroke-linejoin": color ? "round" : null })),
  ];
}

const outline = (more) => [
  paint("Outline", slotOf("stroke", more), { none: "None", mayFade: false, start: "#000000" }),
  modeOf(valueOf("stroke")) && number("Its width", "stroke-width", { step: 0.5, placeholder: "1" }),
];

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

/** Its numbers are in the template's units, as if it were not turned. */
function freePlace(part) {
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

function placeInLayout(part) {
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
    isWhole && isDrawn && group("On which cards", ruleInputs(part)),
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
    properties.querySelector("details").open = Boolean(isOpen);
    if (focused && !properties.matches(":focus-within"))
      [...properties.querySelectorAll("[aria-label]")].find((it) => it.ariaLabel === focused)?.focus();
  }
  properties.dataset.handle = handles;
  return updateInputs();
}
