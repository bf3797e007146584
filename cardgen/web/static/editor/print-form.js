// The print dialog's settings. The server says which there are, and which job takes which.

import { el, prose } from "../dom.js";
import { deck } from "../main.js";
import { cardPicker, onlyNames, pdfPicker } from "./print-cards.js";
import { choiceOf, labelOf } from "./print-words.js";

const ANOTHER = "another";
const TWO_SIDED = ["backs", "flip", "printer", "offset"];

/** `kept` holds what the user chose, from one opening of the dialog to the next. */
export function printForm({ jobs, options, largestPdf }, kept, onChange) {
  const { values, picked } = kept;
  const valueOf = (name) => values[name] ?? options[name].usual;
  const inputs = {};

  function set(name, value) {
    if (value === "" || value === false || value === options[name].usual) delete values[name];
    else values[name] = value;
    onChange();
  }
  function choose(name, value) {
    inputs[name][typeof value === "boolean" ? "checked" : "value"] = value;
    set(name, value);
  }
  // The new cards should match those in the box.
  const pdf = pdfPicker(kept.earlier?.fileName, largestPdf, (earlier) => {
    kept.earlier = earlier;
    if (earlier) choose("low_ink", earlier.lowInk);
    if (earlier?.backs === false) choose("layout", "fronts");
    choose("since", true);
  });
  const cards = cardPicker(picked, onChange);
  const extras = { only: cards.parts, since: pdf.parts };

  function row(name) {
    const { type, usual, choices } = options[name];
    const help = options[name].about && el("p.quiet", { id: `print-${name}-help` }, prose(options[name].about));
    const about = { id: `print-${name}`, ...(help && { "aria-describedby": help.id }) };
    const label = el("label", { for: about.id }, labelOf(name));
    if (type === "bool" || extras[name]) {
      inputs[name] = el("input", { ...about, type: "checkbox", onchange: ({ target }) => set(name, target.checked) });
      inputs[name].checked = Boolean(values[name]);
      return el("div.setting.switch", inputs[name], label, help, extras[name] && el("div.extra", extras[name]));
    }
    const onchange = ({ target }) => {
      const text = target.value.trim();
      set(name, type === "int" && /^\d{1,9}$/.test(text) ? Number(text) : text);
    };
    if (!choices.length) return el("div.setting", label, el("input", { ...about, value: values[name] ?? "", placeholder: usual, onchange }), help);
    const select = (inputs[name] = el("select", about, choices.map(([value, label]) => el("option", { value }, label))));
    const isListed = choices.some(([value]) => value === valueOf(name));
    if (name !== "paper") {
      if (!isListed) delete values[name];
      Object.assign(select, { value: valueOf(name), onchange });
      return el("div.setting", label, select, help);
    }
    const size = el("input", { "aria-label": "Size of the paper", placeholder: "Such as 100 x 150 mm", value: isListed ? "" : valueOf(name), onchange });
    select.append(el("option", { value: ANOTHER }, "Another size…"));
    select.value = isListed ? valueOf(name) : ANOTHER;
    size.hidden = isListed;
    select.onchange = () => {
      size.hidden = select.value !== ANOTHER;
      onchange({ target: size.hidden ? select : size });
    };
    return el("div.setting", label, select, size);
  }

  const rows = new Map(Object.keys(options).filter((name) => name !== "force").map((name) => [name, row(name)]));
  const part = (isRare) => [...rows].filter(([name]) => options[name].isRare === isRare).map(([, element]) => element);
  const more = el("details", el("summary", "More settings"), part(true));
  more.open = Object.keys(values).some((name) => options[name].isRare);

  function applies(name, job) {
    if (!jobs[job].includes(name)) return false;
    if (job === "build" && TWO_SIDED.includes(name)) return valueOf("layout") === "duplex";
    return !options[name].needs || Boolean(values[options[name].needs]);
  }

  return {
    parts: [...part(false), more],
    takePdf: pdf.take,
    listCards: cards.fill,
    showFor(job) {
      for (const [name, element] of rows) element.hidden = !applies(name, job);
    },
    /** `{given}`, or what the user has `yet` to do. */
    read(job) {
      const given = Object.fromEntries(Object.entries(values).filter(([name]) => applies(name, job)));
      if (given.only && !(given.only = onlyNames(picked)).length) return { yet: "Tick the cards that you want." };
      if (given.since && !(given.since = kept.earlier?.record)) return { yet: "Choose the PDF that you printed before, or drop it here." };
      return { given };
    },
    /** Why a patch may hold every card. */
    mismatches() {
      const { name, lowInk, backs } = kept.earlier;
      return [
        name !== deck.name && `That PDF is of a deck with another name: ${name}.`,
        lowInk !== Boolean(values.low_ink) && `To match the old cards, turn “${labelOf("low_ink")}” ${lowInk ? "on" : "off"}.`,
        !backs && valueOf("layout") !== "fronts" && `To match the old cards, choose “${choiceOf("layout", "fronts")}”.`,
      ].filter(Boolean);
    },
  };
}
