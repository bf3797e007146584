// A grid of cards or sheets. It is one stop for the Tab key, and the arrows move within it.
//
// An item is {id, title, note, count, format, faces, problems}.

import { arrange, capital, counted, el, number, once, prose, show } from "./dom.js";
import { formatOf, showFaces } from "./faces.js";
import { mark } from "./problems.js";

export class Gallery {
  constructor(list, open) {
    this.list = list;
    this.items = [];
    this.tiles = new Map();
    this.byElement = new WeakMap();
    this.nearby = new IntersectionObserver((entries) => this.passed(entries), { rootMargin: "60% 0px" });
    list.addEventListener("keydown", (event) => this.move(event));
    list.addEventListener("focusin", ({ target }) => this.rest(this.tileAt(target)));
    list.addEventListener(
      "click",
      once(({ target }) => target.closest("button") && open(this.tileAt(target).item.id)),
    );
  }

  tileAt(element) {
    return this.byElement.get(element.closest("li"));
  }

  show(items) {
    const old = this.tiles;
    this.tiles = new Map(items.map((item) => [item.id, old.get(item.id) ?? this.tile()]));
    this.items = items;
    const [staying, hadFocus] = [new Set(this.tiles.values()), this.list.contains(document.activeElement)];
    for (const tile of old.values()) if (!staying.has(tile)) this.discard(tile);
    this.measure(items);
    for (const item of items) this.fill(this.tiles.get(item.id), item);
    arrange(
      this.list,
      [...staying].map((tile) => tile.element),
    );
    if (staying.has(this.resting)) return;
    // Where the card with the focus went, the one that took its place gets it.
    const at = hadFocus ? Math.min([...old.values()].indexOf(this.resting), items.length - 1) : 0;
    this.rest(this.tiles.get(items[at]?.id));
    if (hadFocus) this.resting?.button.focus({ preventScroll: true });
  }

  /** All cards are shown at one scale. */
  measure(items) {
    const widest = [...new Set(items.map((item) => item.format))].map((name) => formatOf(name).width);
    this.list.style.setProperty("--widest", Math.max(1, ...widest));
  }

  tile() {
    const [stage, caption] = [el("span.stage", { "aria-hidden": true }), el("span.caption")];
    const button = el("button.tile", { tabindex: -1 }, stage, caption);
    const tile = { element: el("li", button), button, stage, caption, near: false };
    this.byElement.set(tile.element, tile);
    this.nearby.observe(tile.element);
    return tile;
  }

  discard(tile) {
    this.nearby.unobserve(tile.element);
    showFaces(tile.stage, []);
    tile.element.remove();
  }

  fill(tile, item) {
    const { title, note, count, problems, format } = (tile.item = item);
    if (tile.format !== format) {
      tile.format = format;
      tile.button.style.setProperty("--width", formatOf(format).width);
      tile.button.style.setProperty("--aspect", formatOf(format).width / formatOf(format).height);
    }
    show(tile.caption, [title, note, count, problems.length, problems[0]?.message, problems[0]?.severity], () => {
      tile.element.className = [problems[0]?.severity, count === 0 && "unprinted"].filter(Boolean).join(" ");
      return [
        el("span.title", { dir: "auto" }, title),
        count !== undefined && el("span.count", { title: counted(count, "copy", "copies") }, `×${number(count)}`),
        note && el("span.about", note),
        problems.length > 0 && trouble(problems),
      ];
    });
    if (tile.near) showFaces(tile.stage, item.faces, format);
  }

  passed(entries) {
    for (const { target, isIntersecting } of entries) {
      const tile = this.byElement.get(target);
      if (tile.near === isIntersecting || !target.isConnected) continue;
      tile.near = isIntersecting;
      showFaces(tile.stage, tile.near ? tile.item.faces : [], tile.item.format);
    }
  }

  rest(tile) {
    if (this.resting) this.resting.button.tabIndex = -1;
    this.resting = tile;
    if (tile) tile.button.tabIndex = 0;
  }

  focus(id) {
    const tile = this.tiles.get(id) ?? this.resting;
    tile?.button.focus({ preventScroll: true });
    tile?.element.scrollIntoView({ block: "nearest" });
  }

  flash(id) {
    const tile = this.tiles.get(id);
    if (!tile?.near) return;
    clearTimeout(tile.timer);
    tile.button.classList.add("fresh");
    tile.timer = setTimeout(() => tile.button.classList.remove("fresh"), 1500);
  }

  move(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const across = getComputedStyle(this.list).gridTemplateColumns.split(" ").length;
    const page = across * Math.max(1, Math.floor(innerHeight / this.resting.element.offsetHeight) - 1);
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -across,
      ArrowDown: across,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    if (!step) return;
    event.preventDefault();
    const at = this.items.indexOf(this.resting.item) + step;
    this.focus(this.items[Math.max(0, Math.min(this.items.length - 1, at))].id);
  }
}

function trouble([first, ...others]) {
  const more = others.length > 0 && ` (and ${number(others.length)} more)`;
  return el("span.trouble", mark(first.severity), el("span", prose(capital(first.message)), more));
}
