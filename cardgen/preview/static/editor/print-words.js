// What the print dialog calls each setting and export. One that is missing here is shown by its own name.

import { capital, prose } from "../dom.js";

/** In the order of the form. Each is a label, a line of help, and the names of its choices. */
export const OPTIONS = {
  paper: ["Paper", "", { letter: "US Letter", legal: "US Legal" }],
  layout: ["Sides", "", { duplex: "Fronts and backs", fronts: "Fronts only", fold: "One side, to fold and glue" }],
  dpi: ["Sharpness", "In pixels to the inch. 300 suits printing."],
  bleed: ["Keep the art past the cut"],
  transparent: ["Cut each card to its shape"],
  base_url: ["Web folder", "Where you will put the pictures, to play with others."],
  stock: ["Card material", "", { "": "As the sides suggest", plain: "One layer of card", glued: "Two layers, glued", sleeved: "In sleeves" }],
  thickness: ["Height of the stack", "If you have measured it, such as 18 mm."],
  lang: ["Languages", "Such as de, or de,fr. Leave it empty for all."],
  low_ink: ["Save ink", "Leaves out large areas of colour."],
  only: ["Only some cards"],
  since: ["Only what changed", "Since a PDF that you printed before."],
  spacing: ["Spacing", "", { bleed: "Apart: forgives a crooked cut", touching: "Touching: fewer cuts" }],
  backs: ["Pages of backs", "", { after: "After each front", before: "Before each front", last: "Last: I turn the paper myself" }],
  flip: ["The paper turns on its", "", { long: "Long edge", short: "Short edge" }],
  marks: ["Cutting guides", "", { crop: "Marks at the corners", outline: "A line around each card", none: "None" }],
  margin: ["Margin", "No cut lies nearer the paper's edge."],
  printer: ["Printer", "Lines up the backs, for a printer measured with `cardgen calibrate`.", { "": "The usual one", none: "No correction" }],
  offset: ["Move the backs", "Right and down, such as 1mm, -0.5mm."],
  new_look: ["Replace the old look", "Also reprints the cards that a newer cardgen draws differently."],
  strict: ["Stop at warnings"],
};
/** These are folded away. */
export const RARE = ["spacing", "backs", "flip", "marks", "margin", "printer", "offset", "new_look", "strict"];

export const EXPORTS = {
  box: ["A box", "To print on card, cut out and fold."],
  release: ["A release", "The whole game for others to print, on Letter and A4, in every language."],
  png: ["Pictures", "A PNG of each side of each card."],
  pdf: ["A PDF for a print shop", "One card to a page."],
  gamecrafter: ["The Game Crafter", "Pictures to order real cards with."],
  mpc: ["MakePlayingCards", "Pictures to order real cards with."],
  tts: ["Tabletop Simulator", "To play on a computer."],
  pcio: ["playingcards.io", "To play online. Also for VirtualTabletop."],
  cut: ["A cutting machine", "Sheets, and the outlines to cut along."],
  svg: ["Drawings", "An SVG of each side of each card."],
};

export const labelOf = (name) => OPTIONS[name]?.[0] ?? capital(name.replaceAll("_", " "));
export const choiceOf = (name, value) => OPTIONS[name]?.[2]?.[value] ?? (name === "printer" ? value : capital(value));

/** `names` in the order of `words`, and those that it lacks at the end. */
export const ordered = (names, words) => [...new Set([...Object.keys(words).filter((name) => names.includes(name)), ...names])];

/** A message of cardgen's, with each flag of the command line called what this dialog calls it. */
export function plainly(text) {
  const named = text.replace(/(?<![\w-])(?<!`cardgen [^`]*)(add )?`?--([a-z-]+)(?: (none)\b|`| [^`\s]+`)?/g, (whole, add, flag, choice) => {
    const name = flag.replaceAll("-", "_");
    if (!Object.hasOwn(OPTIONS, name)) return whole;
    return `${add ? "use " : ""}“${labelOf(name)}${choice ? `: ${choiceOf(name, choice)}` : ""}”`;
  });
  return prose(named);
}
