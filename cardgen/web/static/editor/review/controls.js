// What the review's panels share.

import { el, show } from "../../dom.js";
import { pictureUrl } from "../../feed.js";

/** `options` has a label for each value. A `value` that is not among them is added. */
export function menu(label, options, value, chosen) {
  const all = Object.entries(Object.hasOwn(options, value) ? options : { ...options, [value]: value });
  const select = el(
    "select",
    { "aria-label": label, onchange: () => chosen(select.value).then((done) => done || (select.value = value)) },
    all.map(([it, text]) => el("option", { value: it }, text)),
  );
  // In a closed menu, each key would choose the option that it passes over.
  select.addEventListener("keydown", (event) => {
    if (!select.showPicker || event.ctrlKey || event.metaKey || !/^(.|Arrow.*|Page.*|Home|End)$/.test(event.key))
      return;
    event.preventDefault();
    select.showPicker();
  });
  return Object.assign(select, { value });
}

/** As `show`, and the focus stays with the control of the same label. */
export function redraw(holder, data, build) {
  const label = holder.contains(document.activeElement) && document.activeElement.ariaLabel;
  show(holder, data, build);
  if (label)
    [...holder.querySelectorAll("[aria-label]")].find((it) => it.ariaLabel === label)?.focus({ preventScroll: true });
}

const images = new Map();

/** The same element each time, so that a panel does not flicker when it is drawn again. */
export function picture(key, width) {
  const name = `${key} ${width}`;
  if (!images.has(name))
    images.set(name, el("img", { loading: "lazy", alt: "", draggable: false, src: pictureUrl(key, { width }) }));
  return images.get(name);
}
