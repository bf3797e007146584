// How the cards are shown. It lasts as long as the tab, and the style sheets read it from the root element.

import { byId } from "./dom.js";

const usual = {
  trim: false,
  bleed: false,
  safe: false,
  backs: false,
  zoom: false,
  troubled: false,
  vision: "",
  size: 2,
  shortcuts: true,
  search: "",
  kind: "",
};
const WIDTHS = [110, 150, 200, 250, 320, 420, 560];
const listeners = [];

export const settings = { ...usual, ...stored() };
export const onSetting = (listener) => listeners.push(listener);
export const toggle = (name) => set(name, !settings[name]);
export const resize = (by) => set("size", Math.max(0, Math.min(WIDTHS.length - 1, settings.size + by)));

export function set(name, value) {
  settings[name] = value;
  reflect();
  try {
    sessionStorage.setItem("settings", JSON.stringify(settings));
  } catch {
    // Where storage is switched off, a reload starts afresh.
  }
  for (const listener of listeners) listener(name);
}

export function nextVision() {
  const names = [...document.querySelector("[data-vision]").options].map((option) => option.value);
  set("vision", names[(names.indexOf(settings.vision) + 1) % names.length]);
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem("settings"));
  } catch {
    return {};
  }
}

function reflect() {
  const root = document.documentElement;
  for (const button of all("[data-toggle]")) {
    const name = button.dataset.toggle;
    button.setAttribute("aria-pressed", settings[name]);
    root.classList.toggle(`with-${name}`, settings[name]);
  }
  for (const select of all("[data-vision]")) select.value = settings.vision;
  root.dataset.seen = settings.vision;
  root.style.setProperty("--tile", `${WIDTHS[settings.size]}px`);
  byId("size").value = settings.size;
  byId("shortcuts").checked = settings.shortcuts;
}

const all = (selector) => document.querySelectorAll(selector);

for (const spot of all("[data-controls]")) spot.append(byId("controls").content.cloneNode(true));
for (const button of all("[data-toggle]")) button.addEventListener("click", () => toggle(button.dataset.toggle));
for (const select of all("[data-vision]")) select.addEventListener("change", () => set("vision", select.value));
byId("size").addEventListener("input", ({ target }) => set("size", Number(target.value)));
byId("shortcuts").addEventListener("change", ({ target }) => set("shortcuts", target.checked));
reflect();
