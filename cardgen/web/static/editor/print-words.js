// What the print dialog calls each setting and export. The server gives the words.

import { prose } from "../dom.js";

export const words = { options: {}, exports: {} };

export const labelOf = (name) => words.options[name].label;
export const choiceOf = (name, value) => new Map(words.options[name].choices).get(value) ?? value;

/** A message of cardgen's, with each flag of the command line called what this dialog calls it. */
export function plainly(text) {
  const named = text.replace(/(?<![\w-])(?<!`cardgen [^`]*)(add )?`?--([a-z-]+)(?: (none)\b|`| [^`\s]+`)?/g, (whole, add, flag, choice) => {
    const name = flag.replaceAll("-", "_");
    if (!Object.hasOwn(words.options, name)) return whole;
    return `${add ? "use " : ""}“${labelOf(name)}${choice ? `: ${choiceOf(name, choice)}` : ""}”`;
  });
  return prose(named);
}
