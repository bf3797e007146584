// A short message at the foot of the page, which a screen reader also speaks.

import { byId } from "./dom.js";

const holder = byId("toast");
let timer;

export function toast(parts, seconds = 5) {
  // A dialog covers all that is outside it.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (holder.parentElement !== home) home.append(holder);
  holder.replaceChildren(...parts.flat().filter(Boolean));
  clearInterval(timer);
  timer = setInterval(() => holder.matches(":hover, :focus-within") || holder.replaceChildren(), seconds * 1000);
}
