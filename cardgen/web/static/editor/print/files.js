// The settings that are files: an earlier PDF, and a shop's colour profile.

import { capital, counted, el, number, prose } from "../../dom.js";
import { get } from "../store.js";

/** Has the server read a file. Its answer goes into `kept[what]`. */
function filePicker(what, accept, hint, kept, largest, onRead) {
  const [told, refusal] = [el("p.quiet", { role: "status" }), el("p.quiet.refused", { role: "status" })];
  let latest;
  async function take(file) {
    if (!file) return;
    latest = file;
    const tooLarge = { problems: [{ message: `it may have at most ${number(largest[what] / 2 ** 20)} MB` }] };
    const { answer, problems } = file.size > largest[what] ? tooLarge : await get(`print/${what}`, {}, file);
    if (file !== latest) return;
    const why = problems && `${problems[0].message}. ${hint ?? problems[0].hint ?? ""}`;
    refusal.replaceChildren(...(why ? [`${file.name}: `, ...prose(why)] : []));
    kept[what] = answer && { ...answer, fileName: file.name };
    onRead();
  }
  const onchange = () => {
    take(input.files[0]);
    input.value = "";
  };
  const input = el("input", { type: "file", accept, hidden: "", onchange });
  const choose = el("button", { onclick: () => input.click() });
  return { take, told, choose, parts: [input, told, refusal, choose] };
}

/** What a patch is compared with: the box, or a PDF that is chosen or dropped. */
export function pdfPicker(kept, largest, onRead) {
  const hint = "Choose a PDF of cards as cardgen made it.";
  const { take, told, choose, parts } = filePicker("earlier", ".pdf,application/pdf", hint, kept, largest, onRead);
  const useBox = el("button", { onclick: () => onRead((kept.earlier = null)) }, "Compare with my box");
  function show(box, damage) {
    const from = kept.earlier?.fileName ?? (box && `the ${counted(box.copies, "card")} in your box`);
    const none = damage ? capital(damage) : "No print is noted yet in this language.";
    told.replaceChildren(
      ...(from ? [`Compared with ${from}. The new cards get the same sides and ink.`] : prose(none)),
    );
    choose.textContent = from ? "Compare with a PDF…" : "Choose that PDF…";
    useBox.hidden = !(box && kept.earlier);
  }
  return { take, show, parts: [...parts, useBox] };
}

export function profilePicker(kept, largest, onRead) {
  const { take, told, choose, parts } = filePicker("profile", ".icc,.icm", null, kept, largest, onRead);
  function show() {
    told.textContent = kept.profile
      ? `For ${kept.profile.name}.`
      : "The shop gives its colour profile as an .icc file.";
    choose.textContent = kept.profile ? "Choose another…" : "Choose the shop's profile…";
  }
  return { take, show, parts };
}
