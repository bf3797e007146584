// The settings of one job of the print dialog. The server says which there are. No other job gets them.

import { el, prose } from "../../dom.js";
import { deck } from "../../main.js";
import { languageName } from "../languages.js";
import { store } from "../store.js";
import { cardPicker, onlyNames } from "./cards.js";
import { pdfPicker, profilePicker } from "./files.js";

const ANOTHER = "another";
const OWN_RECORD = "printed.json";
const TWO_SIDED = ["backs", "flip", "printer", "offset"];

/** `kept` holds what the user chose for this job, from one opening of the dialog to the next. */
export function printForm(job, offer, kept, onChange) {
  const { values, picked } = kept;
  const options = structuredClone(offer.jobs[job]);
  const { languages = [] } = store.state;
  if (options.lang) {
    const all = job === "release" ? [["", "All of them"]] : [];
    Object.assign(options.lang, {
      choices: [...all, ...languages.map((tag) => [tag, languageName(tag)])],
      usual: job === "release" ? "" : deck.language,
    });
  }
  const chosen = (name) => values[name] ?? options[name].usual;
  /** The cards that a patch is for: those of a PDF, or else those in the box. */
  const box = () => values.since && (kept.earlier ?? offer.boxes[chosen("lang")]);
  const valueOf = (name) => (box()?.settings[name] === "" ? undefined : box()?.settings[name]) ?? chosen(name);
  const inputs = {};

  function set(name, value) {
    // The deck's own paper may change while the dialog is open.
    if (value === "" || value === false || (value === options[name].usual && name !== "paper")) delete values[name];
    else values[name] = value;
    onChange();
  }
  const pdf = pdfPicker(kept, offer.largest, () => set("since", true));
  const profile = profilePicker(kept, offer.largest, () => set("cmyk", true));
  const cards = cardPicker(picked, onChange);
  const extras = { only: cards.parts, since: pdf.parts, cmyk: profile.parts };

  function row(name) {
    const { type, usual, choices } = options[name];
    const help = options[name].about && el("p.quiet", { id: `print-${name}-help` }, prose(options[name].about));
    const about = { id: `print-${name}`, ...(help && { "aria-describedby": help.id }) };
    const label = el("label", { for: about.id }, options[name].label);
    if (type === "bool" || extras[name]) {
      inputs[name] = el("input", { ...about, type: "checkbox", onchange: ({ target }) => set(name, target.checked) });
      return el("div.setting.switch", inputs[name], label, help, extras[name] && el("div.extra", extras[name]));
    }
    const onchange = ({ target }) => {
      const text = target.value.trim();
      set(name, type === "int" && /^\d{1,9}$/.test(text) ? Number(text) : text);
    };
    if (!choices.length)
      return el(
        "div.setting",
        label,
        el("input", { ...about, value: values[name] ?? "", placeholder: usual, onchange }),
        help,
      );
    const select = el(
      "select",
      about,
      choices.map(([value, text]) => el("option", { value }, text)),
    );
    const isListed = choices.some(([value]) => value === chosen(name));
    if (name !== "paper") {
      if (!isListed) delete values[name];
      inputs[name] = Object.assign(select, { onchange });
      return el("div.setting", label, select, help);
    }
    const size = el("input", {
      "aria-label": "Size of the paper",
      placeholder: "Such as 100 x 150 mm",
      value: isListed ? "" : chosen(name),
      onchange,
    });
    select.append(el("option", { value: ANOTHER }, "Another size…"));
    select.value = isListed ? chosen(name) : ANOTHER;
    size.hidden = isListed;
    select.onchange = () => {
      size.hidden = select.value !== ANOTHER;
      onchange({ target: size.hidden ? select : size });
    };
    return el("div.setting", label, select, size);
  }

  const rows = new Map(
    Object.keys(options)
      .filter((name) => name !== "force")
      .map((name) => [name, row(name)]),
  );
  const part = (isRare) =>
    [...rows]
      .filter(([name]) => (options[name].isRare && job !== "calibrate") === isRare)
      .map(([, element]) => element);
  const more = part(true).length > 0 && el("details", el("summary", "More settings"), part(true));
  if (more) more.open = Object.keys(values).some((name) => options[name].isRare);

  function applies(name) {
    if (name === "lang") return languages.length > 1;
    if (job === "build" && TWO_SIDED.includes(name)) return ["duplex", ""].includes(valueOf("layout"));
    return !options[name].needs || Boolean(values[options[name].needs]);
  }

  return {
    parts: [...part(false), more].filter(Boolean),
    takeFile: (options.since ? pdf : options.cmyk && profile)?.take,
    listCards: cards.fill,
    show() {
      for (const [name, element] of rows) element.hidden = !applies(name);
      for (const [name, input] of Object.entries(inputs)) {
        Object.assign(
          input,
          input.type === "checkbox" ? { checked: Boolean(valueOf(name)) } : { value: valueOf(name) },
        );
        input.disabled = name in (box()?.settings ?? {}) && (name !== "lang" || Boolean(kept.earlier));
      }
      if (options.since) pdf.show(offer.boxes[chosen("lang")], offer.damage);
      profile.show();
    },
    /** `{given}`, or what the user has `yet` to do. */
    read() {
      const given = Object.fromEntries(Object.entries(values).filter(([name]) => applies(name)));
      if (options.lang && applies("lang") && chosen("lang")) given.lang = chosen("lang");
      if (given.only && !(given.only = onlyNames(picked)).length) return { yet: "Tick the cards that you want." };
      if (given.since && offer.unconfirmed && !kept.earlier)
        return { yet: "Say first whether you printed the last download." };
      if (given.since && !box()) return { yet: "Choose the PDF that you printed before, or drop it here." };
      if (given.since) given.since = kept.earlier?.record ?? OWN_RECORD;
      if (given.cmyk && !(given.cmyk = kept.profile?.key))
        return { yet: "Choose the shop's colour profile, or drop it here." };
      return { given };
    },
  };
}
