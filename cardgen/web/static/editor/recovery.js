// What is not saved outlives its tab and its server. The next page of the same deck offers to save it.

import { deck } from "../main.js";
import { drafts, isSaved } from "./drafts.js";
import { onStore, store, tell } from "./store.js";

const RECOVERED = [{ code: "recovered", message: "this was typed before the editor was opened again" }];
const tab = crypto.randomUUID();
const prefix = () => `cardgen-drafts:${store.state.folder}:`;
const unsaved = () => [...drafts].filter((draft) => !isSaved(draft));
const isStopped = () =>
  document.body.classList.contains("stopped") || unsaved().some((draft) => draft.problems?.[0].code === "stopped");
let [hasLooked, lastKept] = [false, "[]"];

/** Another run gives the cards other identities, so they go by the ids in the file. */
function keep(list) {
  const { form, table } = store.state;
  const inFile = (id) =>
    ([form, ...(table?.rows ?? [])].find((card) => card?.id === id) ?? deck.byId.get(id))?.fileId ?? "";
  const kept = list.map(({ address, value, was, label, typing }) => ({
    address: { ...address, cards: address.cards?.map(inFile) },
    value,
    was,
    label,
    typing,
  }));
  if (kept.length) localStorage.setItem(prefix() + tab, JSON.stringify(kept));
  else localStorage.removeItem(prefix() + tab);
}

function recover() {
  if (!deck || !store.state.folder || isStopped()) return;
  hasLooked = true;
  const identity = (fileId) => deck.cards.find((card) => card.fileId === fileId)?.id ?? "";
  for (const name of Object.keys(localStorage).filter((it) => it.startsWith(prefix()) && !it.endsWith(tab))) {
    for (const draft of JSON.parse(localStorage.getItem(name)) ?? []) {
      drafts.delete([...drafts].find((it) => it.typing === draft.typing));
      drafts.add({
        ...draft,
        address: { ...draft.address, cards: draft.address.cards?.map(identity) },
        problems: RECOVERED,
      });
    }
    localStorage.removeItem(name);
    queueMicrotask(tell);
  }
}

onStore(() => {
  if (!hasLooked) recover();
  const list = isStopped() ? unsaved() : [];
  const signature = JSON.stringify(list.map(({ typing, value }) => [typing, value]));
  if (signature !== lastKept) keep(list);
  lastKept = signature;
});
addEventListener("storage", recover);
addEventListener("pagehide", () => isStopped() || keep(unsaved()));
addEventListener("beforeunload", (event) => unsaved().length > 0 && !isStopped() && event.preventDefault());
