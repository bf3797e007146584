// The dialog for a kind whose cards are generated: bingo cards, or spotting cards.

import { el, explained } from "../../dom.js";
import { put } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { spottingAdvice } from "./spotting.js";
import { pickIcon } from "../icons.js";
import { act } from "../store.js";
import { PICTURES, chooseFiles, upload } from "../uploads.js";

/** `kind` is the one to change. Without one, `key` says which sort to add. */
export function generatorDialog(key, kind, pictures = []) {
  const [isBingo, now] = [key === "bingo", kind?.generate ?? { grid: "5x5", cards: 12, free: "{star}" }];
  const field = (label, control) => el("label", el("span", label), control);
  const name = el("input", { required: "", value: isBingo ? "ticket" : "spot" });
  const list = el("textarea", { required: "", rows: 6, dir: "auto" }, [now[key] ?? [], pictures].flat().join("\n"));
  const append = (lines) =>
    lines.length &&
    put(list, `${/[^\n]$/.test(list.value) ? "\n" : ""}${lines.join("\n")}\n`, list.value.length, list.value.length);
  const addPictures = async (files) => append((await upload(files)).filter(Boolean));
  const inputs = {
    grid: el(
      "select",
      [...new Set(["3x3", "4x4", "5x5", now.grid ?? "5x5"])].map((value) => el("option", { value }, value)),
    ),
    cards: el("input", { type: "number", min: 1, required: "", value: now.cards ?? 12 }),
    free: el("input", { value: now.free ?? "", placeholder: "None" }),
    caller: el("select", el("option", { value: "" }, "Print them"), el("option", { value: "false" }, "Leave them out")),
  };
  [inputs.grid.value, inputs.caller.value] = [now.grid ?? "5x5", now.caller === false ? "false" : ""];
  const hasMiddle = () => inputs.grid.value.split("x").every((it) => it % 2);
  const advice = el("span.quiet", { role: "status" });
  const update = () => {
    inputs.free.disabled = !hasMiddle();
    advice.textContent = isBingo ? "For numbers, write 1 to 75." : spottingAdvice(list.value);
  };
  const refusal = el("p.refused", { role: "alert" });

  async function save(event) {
    event.preventDefault();
    const bingo = {
      grid: inputs.grid.value,
      cards: inputs.cards.value,
      free: (hasMiddle() && inputs.free.value.trim()) || null,
      caller: inputs.caller.value ? false : null,
    };
    const refuse = ([first]) => refusal.replaceChildren(...explained(first));
    if (
      await act(
        {
          do: "generate",
          kind: kind?.name ?? name.value,
          isNew: !kind,
          key,
          list: list.value,
          more: isBingo ? bingo : {},
        },
        refuse,
      )
    )
      dialog.close();
  }

  const tools = el(
    "div.group",
    el("button", { type: "button", onclick: async () => addPictures(await chooseFiles(PICTURES, true)) }, "Pictures…"),
    el("button", { type: "button", onclick: () => pickIcon((icon) => append([`{${icon}}`])) }, "Icon…"),
    advice,
  );
  const choices =
    isBingo &&
    el(
      "div.rule-choices",
      field("Grid", inputs.grid),
      field("Different cards", inputs.cards),
      field("In the free middle", inputs.free),
      field("The caller's cards", inputs.caller),
    );
  const form = el(
    "form.stacked",
    { onsubmit: save, oninput: update },
    !kind && field("The kind's name", name),
    field("Words or pictures, one to a line", list),
    tools,
    choices,
    refusal,
    el("button.primary", kind ? "Save" : "Add"),
  );
  const dialog = openDialog("rule", isBingo ? "Bingo cards" : "Spotting cards", form);
  dialog.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    if (event.dataTransfer.files.length) event.preventDefault();
    addPictures([...event.dataTransfer.files]);
  });
  update();
}
