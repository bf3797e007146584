// A dialog that is made when it is needed, and is gone once it closes.

import { el } from "../dom.js";

/** `name` is its class. */
export function openDialog(name, title, ...content) {
  const close = el("button.round", { "aria-label": "Close", onclick: () => dialog.close() }, "×");
  const dialog = el(`dialog.sheet.${name}`, { "aria-label": title }, el("div.bar", el("h2", title), close), ...content);
  dialog.addEventListener("close", () => {
    const toast = dialog.querySelector("#toast");
    if (toast) document.body.append(toast);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks for one line of text. Gives nothing if the user thinks better of it. */
export function askFor(title, label, button, value = "") {
  return new Promise((resolve) => {
    const input = el("input", { required: "", autofocus: "", value, dir: "auto" });
    const onsubmit = (event) => {
      event.preventDefault();
      resolve(input.value.trim());
      dialog.close();
    };
    const dialog = openDialog(
      "question",
      title,
      el("form", { onsubmit }, el("label", label, input), el("button.primary", button)),
    );
    dialog.addEventListener("close", () => resolve(""));
    input.select();
  });
}
