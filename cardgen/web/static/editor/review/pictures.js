// Pictures: each as a front, a back or left out. And whether they are finished, and where they are cut.

import { el } from "../../dom.js";
import { showFaces } from "../../faces.js";
import { deck } from "../../main.js";
import { act } from "../store.js";
import { menu, picture } from "./controls.js";

const MOST_BLEED = 8;

export function picturesPanel({ folders, isFramed, bleed }) {
  const sample = el("div.sample-card.with-trim.with-bleed");
  const choice = (value, label) =>
    el(
      "button",
      { "aria-label": label, "aria-pressed": value === isFramed, onclick: () => act({ do: "framed", value }) },
      label,
    );
  const panel = el(
    "div.panel",
    el(
      "div.beside",
      sample,
      el(
        "div",
        el("h3", "The pictures are"),
        el("span.segments", choice(false, "Finished cards"), choice(true, "Art, to be framed")),
        !isFramed && bleedControl(bleed),
      ),
    ),
    folders.map((folder) => [
      folders.length > 1 && el("h3", { dir: "auto" }, folder.kind),
      el("ul.thumbs", tiles(folder)),
    ]),
  );
  panel.showCards = () => {
    const [card] = deck.cards;
    if (card) showFaces(sample, [{ ...card.front, label: `${card.title}, with the cut line` }], card.format);
  };
  return panel;
}

function bleedControl(bleed) {
  const say = (mm) => (mm === null ? "judged from their size" : `${+mm.toFixed(2)} mm`);
  const set = (value) => act({ do: "bleed", value });
  const amount = el("output", say(bleed));
  const slider = el("input", {
    type: "range",
    min: 0,
    max: MOST_BLEED,
    step: 0.1,
    value: bleed ?? 0,
    "aria-label": "Bleed in millimetres",
    oninput: () => (amount.textContent = say(+slider.value)),
    onchange: () => set(`${slider.value}mm`),
  });
  const usual = (value, label) => el("button", { "aria-label": `Bleed: ${label}`, onclick: () => set(value) }, label);
  return [
    el("h3", "Their own bleed: ", amount),
    el("p.quiet", "The cut follows the pink line. What lies outside it is lost."),
    slider,
    el("span.segments", usual(null, "Judge it"), usual("0", "None"), usual("3mm", "3 mm"), usual("1/8in", "1/8 in")),
  ];
}

function tiles({ kind, pictures }) {
  return pictures.map(({ name, side, key }, at) => {
    const near = [
      pictures.slice(0, at).findLast((it) => it.side === "front"),
      pictures.slice(at + 1).find((it) => it.side === "front"),
    ];
    const fronts = [
      ...near.filter(Boolean).map((it) => it.name),
      ...(["front", "back", "none"].includes(side) ? [] : [side]),
    ];
    const options = {
      front: "Front",
      back: "Back of many",
      ...Object.fromEntries(fronts.map((it) => [it, `Back of ${it.replace(/^.*\/|\.\w+$/g, "")}`])),
      none: "Left out",
    };
    return el(
      `li.${{ front: "fronts", none: "none" }[side] ?? "backs"}`,
      el("span.frame", picture(key, 256)),
      el("span.title", { dir: "auto", title: name }, name.split("/").at(-1)),
      menu(`Side of ${name}`, options, side, (value) => act({ do: "side", kind, name, value })),
    );
  });
}
