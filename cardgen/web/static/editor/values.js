// A field's value as the text in a box, and back.

import { isTyping } from "./drafts.js";

/** A list has an item to a line, and labelled values have `Label: value` on each. */
export function asText(value) {
  if (Array.isArray(value)) return value.join("\n");
  if (value && typeof value === "object")
    return Object.entries(value)
      .map((pair) => pair.join(": "))
      .join("\n");
  return `${value ?? ""}`;
}

export function fromText(text, control) {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  if (control === "list") return lines;
  if (control === "pairs")
    return Object.fromEntries(
      lines.map((line) =>
        /^([^:]*):?\s*(.*)$/
          .exec(line)
          .slice(1)
          .map((it) => it.trim()),
      ),
    );
  if (control === "switch" && /^(true|false)$/i.test(text.trim())) return text.trim().toLowerCase() === "true";
  return control === "markdown" ? text : text.trimEnd();
}

/** Leaves a box alone while it is typed in, and if it means this value already. */
export function showText(box, value, control) {
  if (box === document.activeElement && isTyping()) return;
  if (asText(fromText(box.value, control)).trim() !== asText(value).trim()) box.value = asText(value);
}

/** `Max health` as `max_health`. */
export const fieldName = (label) => label.toLowerCase().replace(/\s+/g, "_");

/** `max_health` as `Max health`. */
export const labelOf = (field) =>
  field === "count" ? "Copies" : field.charAt(0).toUpperCase() + field.slice(1).replaceAll("_", " ");
