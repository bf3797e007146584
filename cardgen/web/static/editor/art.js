// Dragging and zooming a card's picture, which sets its `art_focus` and `art_zoom`.

import { ARROWS, byId, el } from "../dom.js";
import { draftAt, type } from "./drafts.js";

const MOST_ZOOM = 4;
const KEY_STEP = 0.04;

const label = "The picture. Drag it, or use the arrow keys, + and -.";
const handle = el("span.art-handle", {
  tabindex: 0,
  role: "group",
  "aria-label": label,
  title: "Drag to move, scroll to zoom",
});
const slider = el("input", { type: "range", min: 1, max: MOST_ZOOM, step: 0.05 });
const zoomRow = el("label.zoom", "Zoom", slider, el("span.quiet", "Drag the picture to move it"));
let form = null;
let grip = null;

export function showAim(shown) {
  form = shown;
  if (!form?.art || form.fixed) return [handle, zoomRow].forEach((part) => part.remove());
  const [left, top, width, height] = form.art.window.map((share) => `${share * 100}%`);
  Object.assign(handle.style, { left, top, width, height });
  const [face, field] = [byId("easel").firstElementChild, document.querySelector("[data-field=art]")];
  if (handle.parentElement !== face) face.append(handle);
  if (zoomRow.parentElement !== field) field?.append(zoomRow);
  if (document.activeElement !== slider) slider.value = zoom();
}

const zoom = () =>
  parseFloat(draftAt({ do: "set", cards: [form.id], field: "art_zoom" })?.value ?? form.art.art_zoom) || 1;
const set = (field, value) =>
  type(
    { do: "set", cards: [form.id], field, scope: form.inLoop ? "loop" : "card" },
    value,
    `The picture of ${form.title}`,
  );

function setZoom(to) {
  slider.value = to;
  set("art_zoom", slider.value);
}

/** Moves the picture of `art` by these shares of the card. The focus is what then lies in the window's middle. */
function move({ window, picture }, ...by) {
  const focus = [0, 1].map((axis) => {
    const reach = Math.min(0.5, window[axis + 2] / picture[axis + 2] / 2);
    const middle = (window[axis] + window[axis + 2] / 2 - picture[axis] - by[axis]) / picture[axis + 2];
    return `${Math.round(100 * Math.max(reach, Math.min(1 - reach, middle)))}%`;
  });
  set("art_focus", focus.join(" "));
}

slider.addEventListener("input", () => setZoom(slider.value));
handle.addEventListener("pointerdown", (event) => {
  grip = { x: event.clientX, y: event.clientY, art: form.art };
  handle.setPointerCapture(event.pointerId);
  // Each drag is a step to undo.
  handle.blur();
});
handle.addEventListener("lostpointercapture", () => (grip = null));
handle.addEventListener("pointermove", ({ clientX, clientY }) => {
  const { width, height } = handle.parentElement.getBoundingClientRect();
  if (grip) move(grip.art, (clientX - grip.x) / width, (clientY - grip.y) / height);
});
handle.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    handle.focus();
    setZoom(zoom() - Math.sign(event.deltaY) / 10);
  },
  { passive: false },
);
handle.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  const by = { "+": 0.1, "=": 0.1, "-": -0.1 }[event.key];
  if (!way && !by) return;
  event.preventDefault();
  event.stopPropagation();
  if (way) move(form.art, ...way.map((sign) => sign * KEY_STEP));
  else setZoom(zoom() + by);
});
