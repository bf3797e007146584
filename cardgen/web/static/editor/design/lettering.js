// The properties of words.

import { el, svg } from "../../dom.js";
import { put } from "../controls.js";
import { pickIcon } from "../icons.js";
import { FONTS, chooseFiles } from "../uploads.js";
import {
  button,
  buttons,
  fieldOptions,
  inherited,
  labelled,
  menu,
  number,
  numberInput,
  outline,
  paint,
  pair,
  slotOf,
  textInput,
  toggle,
  updateInputs,
  valueOf,
} from "./inputs.js";
import { kindOf, nameOf } from "./names.js";
import { addFont } from "./palette.js";
import { change, design, isInLayout, lineage } from "./state.js";

const lines = (d) => svg("svg.sign", { viewBox: "0 0 20 20" }, svg("path", { d }));

export function words(part) {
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

export function lettering(part) {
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

export function finerLettering(part) {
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
