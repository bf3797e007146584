// Editing in the Cards view: adding cards and kinds, dropping pictures, and dragging cards into order.

import { byId, counted, el, once } from "../dom.js";
import { deck, fronts } from "../main.js";
import { askFor } from "./dialogs.js";
import { generatorDialog } from "./game/generators.js";
import { form, open, remove } from "./inspector.js";
import { act, actAndTell, get } from "./store.js";
import { PICTURES, chooseFiles, upload } from "./uploads.js";

let dragged = null;
let target = null;

/** New cards follow the last one of the kind. By default, that is the kind in view. */
export function adding(rows, kind = byId("kind").value) {
  return { do: "add", rows, kind, after: deck.cards.findLast((card) => !kind || card.kind === kind)?.id ?? "" };
}

/** Where all the cards in view are generated, more of them come from their list. */
async function addToList(kind = byId("kind").value, pictures = []) {
  const inView = deck.cards.filter((card) => !kind || card.kind === kind);
  if (!inView.length || !inView.every((card) => card.isGenerated)) return false;
  const { kinds } = (await get("state", { game: "" })).answer.state.game;
  const maker = kinds.findLast((it) => it.generate && inView[0].kind.startsWith(it.name));
  if (maker) generatorDialog("bingo" in maker.generate ? "bingo" : "one_match", maker, pictures);
  return Boolean(maker);
}

export const addCard = async (kind) => (await addToList(kind)) || open(act(adding([{ title: "New card" }], kind)));

export async function addKind() {
  const name = await askFor("Add a kind", "A group of cards, such as spell or event", "Add");
  return name ? act({ do: "add-kind", name }) : undefined;
}

async function addPictures(files) {
  const titleOf = ({ name }) =>
    name
      .replace(/\.\w+$/, "")
      .replace(/[_-]+/g, " ")
      .replace(/^./u, (first) => first.toUpperCase());
  const paths = await upload(files);
  if (paths.some(Boolean) && (await addToList(undefined, paths.filter(Boolean)))) return;
  const rows = files.flatMap((file, at) => (paths[at] ? { title: titleOf(file), art: paths[at] } : []));
  const refused = files.filter((_, at) => !paths[at]).map((file) => file.name);
  if (rows.length)
    actAndTell(
      adding(rows),
      `Added ${counted(rows.length, "card")}.${refused.length ? ` Not pictures: ${refused.join(", ")}.` : ""}`,
    );
}

document
  .querySelector("#tools .finding")
  .prepend(
    el(
      "span.segments.adding",
      el("button.primary", { id: "add-card", onclick: once(() => addCard()), title: "Add a card (N)" }, "Add a card"),
      el(
        "button",
        { onclick: async () => addPictures(await chooseFiles(PICTURES, true)), title: "A card for each picture" },
        "Pictures…",
      ),
      el("button", { onclick: () => open(addKind()) }, "Kind…"),
    ),
  );

const cardAt = (element) => element.closest?.("#fronts li") && fronts.tileAt(element).item;
const move = (card, to) => act({ do: "move", card, to });

function aimAt(element) {
  target?.classList.remove("drop-here");
  target = element;
  target?.classList.add("drop-here");
}

fronts.list.addEventListener("pointerdown", ({ target: it }) => it.closest("li")?.setAttribute("draggable", true));
fronts.list.addEventListener("dragstart", (event) => {
  dragged = cardAt(event.target);
  event.dataTransfer.setData("application/x-cardgen", "card");
});
document.addEventListener("dragend", () => aimAt((dragged = null)));
document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || aimAt(null));
document.addEventListener("dragover", (event) => {
  const { types, items } = event.dataTransfer;
  if (!deck?.cards.length || event.defaultPrevented || !(dragged || types.includes("Files"))) return;
  event.preventDefault();
  const card = (dragged || items.length < 2) && (event.target.closest("#fronts li") ?? (form && byId("easel")));
  aimAt(card || (dragged ? null : document.querySelector("main")));
});
document.addEventListener("drop", async (event) => {
  const [files, moved] = [[...event.dataTransfer.files], dragged];
  if (!deck?.cards.length || event.defaultPrevented || !(moved || files.length)) return;
  event.preventDefault();
  aimAt((dragged = null));
  const card = cardAt(event.target) || (byId("large").open && form);
  if (moved) return card && card.id !== moved.id && move(moved.id, card.id);
  if (!card || files.length > 1) return addPictures(files);
  const [path] = await upload(files);
  const field = form?.fields.find((it) => it.control === "picture")?.name ?? "art";
  if (path) act({ do: "set", values: [{ card: card.id, field, value: path, scope: form?.inLoop ? "loop" : "card" }] });
});

fronts.list.addEventListener("keydown", async (event) => {
  const card = cardAt(event.target);
  const by = event.altKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Delete") return event.repeat || remove([card]);
  if (!by) return;
  event.preventDefault();
  const beside = fronts.items[fronts.items.indexOf(card) + by];
  if (beside && (await move(card.id, beside.id))) fronts.focus(card.id);
});
