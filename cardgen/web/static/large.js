// The large view of one card or sheet, with all that is known of it.

import { byId, el, number, setText, show } from "./dom.js";
import { showFaces } from "./faces.js";
import { cardLinks, problem, showAlarm } from "./problems.js";

const dialog = byId("large");
let current = null;
let takeOver = () => false;

/** `showItem` is offered each item first. If it says that it has shown it, the title, faces and details are its own. */
export function onLarge(showItem) {
  takeOver = showItem;
}

/**
 * `list` gives the items to step through, as they are at the time. `onClose` gets the last one's id.
 * `find` gives the item for an id that has left the list, as a card does when an edit takes it out of the search.
 */
export function openLarge({ list, find, onClose }, id, deck) {
  current = { list, find, onClose, id, at: 0, deck };
  if (!dialog.open) dialog.showModal();
  refreshLarge(deck);
}

function itemsInView() {
  const items = current.list();
  // In the editor a deleted card stays in view, so that what is being typed never goes to its neighbour.
  const gone =
    document.body.classList.contains("editing") &&
    current.item?.fields &&
    current.item.id === current.id &&
    current.item;
  const outside = !items.some((item) => item.id === current.id) && (current.find?.(current.id) || gone);
  return outside ? items.toSpliced(current.at, 0, outside) : items;
}

export function refreshLarge(deck) {
  if (!dialog.open) return;
  const items = itemsInView();
  if (!items.length) return dialog.close();
  // Where the card was deleted, the one that took its place is shown.
  const found = items.findIndex((item) => item.id === current.id);
  const at = found < 0 ? Math.min(current.at, items.length - 1) : found;
  const item = items[at];
  Object.assign(current, { at, deck, item, id: item.id });

  dialog.dataset.view = item.format.startsWith("paper") ? "sheets" : "cards";
  setText(byId("position"), `${number(at + 1)} of ${number(items.length)}`);
  byId("previous").setAttribute("aria-disabled", at === 0);
  byId("next").setAttribute("aria-disabled", at === items.length - 1);
  showAlarm(byId("large-alarm"), deck, deck.kept ? deck.errors : []);
  if (takeOver(item)) return;
  showOnEasel(item);
  const [facts, fields] = [item.facts(), item.fields ?? []];
  const titles = item.cards?.map((id) => [id, deck.byId.get(id)?.title]);
  show(byId("details"), [facts, fields, item.problems, titles], () => [
    item.problems.map((it) => problem(it)),
    fields.length > 0 && [el("h3", "Fields"), table(fields)],
    el("h3", "About"),
    table(facts),
    item.cards && [el("h3", "Cards"), cardLinks(item.cards, deck)],
  ]);
}

export function showOnEasel({ title, sides, format }) {
  setText(byId("large-title"), title);
  byId("easel").style.setProperty("--sides", sides.length);
  showFaces(byId("easel"), sides, format);
}

const table = (rows) =>
  el(
    "dl",
    rows.flatMap(([name, text]) => [el("dt", name), el("dd", { dir: "auto" }, text)]),
  );

function step(by) {
  const items = itemsInView();
  current.id = items[Math.max(0, Math.min(items.length - 1, current.at + by))].id;
  refreshLarge(current.deck);
}

byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
dialog.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  const { target } = event;
  const ownArrows =
    target.matches("select, input, textarea") || event.defaultPrevented || target.scrollWidth > target.clientWidth + 1;
  if (!by || ownArrows || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(by);
});
dialog.addEventListener("click", ({ target }) => target.matches("a") && dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  showFaces(byId("easel"), []);
  current.onClose(current.id);
});
