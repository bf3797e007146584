// The controls for a part's values. Each reads the selected part anew whenever `updateInputs` is called.

import { el } from "../../dom.js";
import { design, lineage, root, selected, setValues } from "./state.js";

const TONES = {
  "": "as it is",
  pale: "pale",
  light: "light",
  dark: "dark",
  deep: "very dark",
  readable: "black or white on it",
};
const WAYS = { down: "Downwards", across: "Across", slanted: "Slanted", round: "From the middle" };
let updates = [];

export const current = () => selected() ?? root();
export const valueOf = (name) => current().values[name] ?? "";
/** What it has from the parts around it. */
export const inherited = (name) =>
  lineage(current().holder)
    .map((it) => it.values[name])
    .find(Boolean);
export const resetInputs = () => (updates = []);
export const updateInputs = () => updates.forEach((update) => update());

/** A value that a control reads and writes. `more` gives other values that go with a new one. */
export const slotOf = (name, more = () => ({})) => ({
  get: () => valueOf(name),
  set: (value, typing) => setValues({ [name]: value || null, ...more(value) }, typing),
});
const inside = (slot, key) => ({
  get: () => slot.get()[key] ?? "",
  set: (value, typing) => slot.set(Object.assign(structuredClone(slot.get()), { [key]: value }), typing),
});

export const labelled = (label, ...controls) => el("div.property", el("span", label), el("div", controls));

/** Keeps a control up to date, but not while the user is in it. */
export function bound(control, update) {
  updates.push(() => control.matches(":is(input, textarea)[data-is-typed]:focus") || update());
  control.addEventListener("input", () => (control.dataset.isTyped = "yes"));
  control.addEventListener("blur", () => delete control.dataset.isTyped);
  return control;
}

/** It saves as the user types, for as long as it `isSound`. */
function live(control, slot, isSound = () => control.validity.valid, shown = (it) => it, written = (it) => it) {
  let typing = null;
  const update = () => {
    if (control.value !== shown(slot.get())) control.value = shown(slot.get());
    control.ariaInvalid = false;
  };
  control.addEventListener("blur", () => {
    typing = null;
    if (!isSound(control.value)) update();
  });
  control.addEventListener("input", () => {
    control.ariaInvalid = !isSound(control.value);
    if (isSound(control.value)) slot.set(written(control.value), (typing ??= { id: crypto.randomUUID() }));
  });
  return bound(control, update);
}

/** In the place of a control, where Jinja2 works the value out. */
export function computed(slot) {
  const { line, field } = slot.get() ?? {};
  return (
    (line || field) && el("span.computed", line ? `Worked out at ${design.file}:${line}` : `From the field ${field}`)
  );
}

export function textInput(label, slot, attributes = {}, tag = "input") {
  return (
    computed(slot) ||
    live(el(tag, { "aria-label": label, autocomplete: "off", spellcheck: "false", dir: "auto", ...attributes }), slot)
  );
}

/** One such as `4 8` or `50%` gets a box for text. */
export function numberInput(label, slot, { min = 0, max = "", placeholder = "", step = 1 } = {}) {
  if (Number.isNaN(Number(slot.get()))) return textInput(label, slot);
  const input = el("input", {
    type: "number",
    "aria-label": label,
    min,
    max,
    step,
    placeholder: typeof placeholder === "string" ? placeholder : "",
  });
  const isSound = () => !["badInput", "rangeUnderflow", "rangeOverflow"].some((it) => input.validity[it]);
  return live(input, slot, isSound);
}

/** `options` are labels by their values. A value that they lack is offered too. */
export function menu(label, slot, options) {
  const now = slot.get();
  const pairs = Array.isArray(options) ? options : Object.entries(options);
  const all = pairs.some(([value]) => value === now) ? pairs : [...pairs, [now, now]];
  const select = el(
    "select",
    { "aria-label": label, onchange: () => slot.set(select.value) },
    all.map(([value, text]) => el("option", { value }, text)),
  );
  return computed(slot) || bound(select, () => (select.value = slot.get()));
}

/** Each of `options` is a value, its label, and what its button shows. */
export function buttons(slot, options, shown = () => slot.get()) {
  const button = ([value, label, content]) => {
    const made = el(
      "button",
      { type: "button", "aria-label": label, title: label, onclick: () => slot.set(value) },
      content ?? label,
    );
    return bound(made, () => (made.ariaPressed = shown() === value));
  };
  return computed(slot) || el("span.segments", options.map(button));
}

/** A button that switches a value that parts inherit between `on` and `off`. */
export function toggle(name, on, off, label, content) {
  const isOn = () => (valueOf(name) || inherited(name)) === on;
  const onclick = () => slotOf(name).set(isOn() === (inherited(name) === on) ? (isOn() ? off : on) : "");
  const made = el("button", { type: "button", "aria-label": label, title: label, onclick }, content);
  made.disabled = typeof valueOf(name) !== "string";
  return bound(made, () => (made.ariaPressed = isOn()));
}

/** Those of these kinds come first. */
export function fieldOptions(...kinds) {
  const rank = (it) => Number(!kinds.includes(it.kind)) * 2 + Number(!it.example);
  return design.fields.toSorted((one, other) => rank(one) - rank(other)).map(({ name }) => [name, name]);
}

function hexOf(color) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.fillStyle = design.colors[color] ?? color;
  context.fillStyle = context.fillStyle.replace(/^rgba\((.*),.*\)$/, "rgb($1)");
  return context.fillStyle;
}

function colorInputs(label, slot, withName = true) {
  const isColor = (it) =>
    Object.hasOwn(design.colors, it) ||
    (/^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|[a-z]+)$/i.test(it) && CSS.supports("color", it));
  const picker = live(
    el("input", { type: "color", "aria-label": `${label}: pick` }),
    slot,
    () => true,
    hexOf,
    (it) => it + (/^#.{6}(..)$/.exec(slot.get())?.[1] ?? ""),
  );
  const named = Object.entries(design.colors).map(([name, hex]) =>
    el("button", { title: name, "aria-label": `${label}: ${name}`, "--color": hex, onclick: () => slot.set(name) }),
  );
  return withName
    ? [
        picker,
        live(el("input", { "aria-label": `${label}: name`, spellcheck: "false" }), slot, isColor),
        named.length > 0 && el("span.swatches", named),
      ]
    : picker;
}

export function modeOf(value) {
  if (!value || value === "none") return "";
  if (value.way) return "gradient";
  if (value.field) return "field";
  return value.line ? "line" : "plain";
}

/** A colour, a field's colour, or a gradient of two of those. `none` is the label for having none. */
export function paint(label, slot, { none, mayFade = true, start = "#2f6690" } = {}) {
  const mode = modeOf(slot.get());
  if (mode === "line") return labelled(label, computed(slot));
  if (/^url\(/.test(slot.get())) return labelled(label, textInput(label, slot));
  const plainOf = (value) => (value?.colors ? plainOf(value.colors[0]) : (value?.otherwise ?? value));
  const setMode = (to) => {
    const color = (mode && plainOf(slot.get())) || plainOf(start) || "#000000";
    const gradient = {
      way: "down",
      colors: [mode === "field" ? slot.get() : color, hexOf(color) === "#ffffff" ? "#9db8d9" : "#ffffff"],
    };
    slot.set(
      {
        plain: color,
        field: {
          field: fieldOptions("color").find(([name]) => /colou?r/.test(name))?.[0] ?? "color",
          otherwise: color,
          tone: "",
        },
        gradient,
      }[to] ?? "",
    );
  };
  const modes = [
    none && ["", none],
    ["plain", "One colour"],
    ["field", "From a field"],
    mayFade && ["gradient", "Gradient"],
  ].filter(Boolean);
  const details = {
    plain: () => colorInputs(label, slot),
    field: () => [
      menu(`${label}: field`, inside(slot, "field"), fieldOptions("color")),
      menu(`${label}: shade`, inside(slot, "tone"), TONES),
      el(
        "label.otherwise",
        "If a card has none",
        colorInputs(`${label} without the field`, inside(slot, "otherwise"), false),
      ),
    ],
    gradient: () => menu(`${label}: direction`, inside(slot, "way"), WAYS),
  };
  const ends =
    mode === "gradient" &&
    ["from", "to"].map((end, at) => paint(`${label} ${end}`, inside(inside(slot, "colors"), at), { mayFade: false }));
  return [
    labelled(label, menu(label, { get: () => modeOf(slot.get()), set: setMode }, modes), details[mode]?.()),
    ends,
  ];
}

export const number = (label, name, options) => labelled(label, numberInput(label, slotOf(name), options));
export const choice = (label, name, options) => labelled(label, menu(label, slotOf(name), options));
export const pair = (...rows) => el("div.pair", rows);
export const button = (label, onclick, title = label) =>
  el("button", { type: "button", onclick, title, "aria-label": title }, label);

export const outline = (more) => [
  paint("Outline", slotOf("stroke", more), { none: "None", mayFade: false, start: "#000000" }),
  modeOf(valueOf("stroke")) && number("Its width", "stroke-width", { step: 0.5, placeholder: "1" }),
];
