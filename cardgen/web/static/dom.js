// Builds elements. A deck's text only ever goes into text nodes and attributes, never through markup.

export const byId = (id) => document.getElementById(id);
/** How far each arrow key goes, across and down. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `el("p.quiet", {title: "..."}, child, ...)`. The attributes may be left out, and so may empty children. */
export function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), classes, children);
}

export function svg(name, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

function fill(element, classes, children) {
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (name.startsWith("--")) element.style.setProperty(name, value);
      else element.setAttribute(name, value);
    }
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const shown = new WeakMap();

/** Fills an element anew only if `data` changed, so that focus stays and alerts are not read out twice. */
export function show(element, data, build) {
  const signature = JSON.stringify(data);
  if (shown.get(element) === signature) return;
  shown.set(element, signature);
  const controls = () => [...element.querySelectorAll("a, button")];
  const focused = controls().indexOf(document.activeElement);
  element.replaceChildren(...[build()].flat(Infinity).filter(Boolean));
  // The focus goes to the control in the same place, or else stays near, so that the keys still work.
  if (focused >= 0) (controls()[focused] ?? element.closest("[tabindex], dialog"))?.focus({ preventScroll: true });
}

/** Makes these the children of `parent`. One that has the focus is never moved, since it would lose it. */
export function arrange(parent, elements) {
  const wanted = new Set(elements);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of elements) {
    while (element !== next && element.parentElement === parent && element.contains(document.activeElement)) {
      next = next.nextElementSibling;
      next.previousElementSibling.remove();
    }
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

const rowsOf = new WeakMap();

/**
 * Keeps a row in `parent` for each of `items`, which are pairs of a key and its data. `make` gives a key's
 * `{element, show}`. A row that has the focus stays although its item is gone, so that typing goes nowhere else.
 */
export function showRows(parent, items, make) {
  const [old, rows] = [rowsOf.get(parent) ?? new Map(), [...items]];
  const focused = [...old].findIndex(([, row]) => row.element.querySelector("textarea:focus, input:not([type]):focus"));
  const key = [...old.keys()][focused];
  const isGone = focused >= 0 && !rows.some(([other]) => other === key);
  if (isGone) rows.splice(focused, 0, [key, old.get(key).data]);
  const now = new Map(rows.map(([name, data]) => [name, Object.assign(old.get(name) ?? make(name, data), { data })]));
  rowsOf.set(parent, now);
  for (const [name, row] of now) {
    row.show(row.data);
    row.element.classList.toggle("gone", isGone && name === key);
  }
  arrange(
    parent,
    [...now.values()].map((row) => row.element),
  );
}

/** The second click of a double click would land on whatever has taken the place of the first one's target. */
export const once = (action) => (event) => event.detail < 2 && action(event);

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Hands a file to the browser's downloads. */
export function saveAs(name, blob) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A message of cardgen's, with what it has in backticks set as code. */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? el("code", part) : part));
}

/** A problem's message and its hint, as sentences. */
export const explained = ({ message, hint }) => prose(`${capital(message)}. ${hint ?? ""}`);

export const number = (n) => n.toLocaleString("en");
export const counted = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The first few of a long list, and a button for the rest. */
export function some(items, most, build) {
  if (items.length <= most + 1) return items.map(build);
  const reveal = () => {
    const rest = some(items.slice(most), 500, build);
    more.replaceWith(...rest);
    if (rest[0].tabIndex < 0) rest[0].tabIndex = -1;
    rest[0].focus();
  };
  const more = el("button.more", { onclick: reveal }, `${number(items.length - most)} more`);
  return [...items.slice(0, most).map(build), more];
}
