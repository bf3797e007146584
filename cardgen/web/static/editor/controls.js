// The control for each kind of field. Each is {element, show(value, field)}, and calls `changed` with a
// new value, and with true if that was chosen and not typed.

import { el } from "../dom.js";
import { askFor } from "./dialogs.js";
import { pickIcon } from "./icons.js";
import { PICTURES, chooseFiles, upload } from "./uploads.js";
import { fromText, showText } from "./values.js";

const HINTS = { list: "One to a line", pairs: "Label: value, one to a line" };

export function controlFor(kind, id, changed, colors) {
  const make =
    { count: stepper, number: numberBox, color: colorPicker, picture: picturePicker, switch: checkbox }[kind] ??
    textBox;
  return make({ kind, id, changed, colors });
}

function box(tag, { kind, id, changed }, more) {
  const made = el(tag, { id, dir: "auto", autocomplete: "off", ...more });
  made.addEventListener("input", () => changed(fromText(made.value, kind)));
  return made;
}

function tool(label, content, action) {
  // The box keeps the focus, and so its selection.
  const onmousedown = (event) => event.preventDefault();
  return el(
    "button.tool",
    { type: "button", "aria-label": label, title: label, onclick: action, onmousedown },
    content,
  );
}

export function put(input, text, start = input.selectionStart, end = input.selectionEnd) {
  input.setRangeText(text, start, end, "end");
  input.focus();
  input.dispatchEvent(new Event("input"));
}

/** Puts stars round the selection, or takes them away. */
function mark(input, stars) {
  let { selectionStart: start, selectionEnd: end } = input;
  const { value } = input;
  while (start < end && /\s/.test(value[start])) start += 1;
  while (start < end && /\s/.test(value[end - 1])) end -= 1;
  const around = Math.min(/\**$/.exec(value.slice(0, start))[0].length, /^\**/.exec(value.slice(end))[0].length);
  const [words, size] = [value.slice(start, end), stars.length];
  const isMarked = size === 1 ? around % 2 === 1 : around > 1;
  if (isMarked) put(input, words, start - size, end + size);
  else put(input, stars + words + stars, start, end);
  const shift = isMarked ? -size : size;
  input.setSelectionRange(start + shift, end + shift);
}

function numberBox(options) {
  const input = box("input", options);
  return { element: el("div.control", input), show: (value) => showText(input, value) };
}

/** Even a line is a `textarea`, which grows with a long text. */
function textBox(options) {
  const { kind } = options;
  const input = box("textarea", options, { rows: kind === "line" ? 1 : 2, placeholder: HINTS[kind] ?? "" });
  input.addEventListener("keydown", (event) => {
    if (kind === "line" && event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault();
    const stars = (event.ctrlKey || event.metaKey) && { b: "**", i: "*" }[event.key];
    if (!stars) return;
    event.preventDefault();
    mark(input, stars);
  });
  const insertIcon = () => {
    // The box forgets its selection while the dialog is open.
    const { selectionStart, selectionEnd } = input;
    pickIcon((name) => put(input, `{${name}}`, selectionStart, selectionEnd));
  };
  const tools = el(
    "span.text-tools",
    tool("Bold (Ctrl+B)", el("b", "B"), () => mark(input, "**")),
    tool("Italic (Ctrl+I)", el("i", "I"), () => mark(input, "*")),
    tool("Insert an icon", "★", insertIcon),
  );
  return { element: el("div.control", input, tools), show: (value) => showText(input, value, kind) };
}

function stepper(options) {
  const input = box("input", options, { inputmode: "numeric" });
  const step = (by) => {
    input.focus();
    input.value = Math.max(0, (parseInt(input.value, 10) || 0) + by) + input.value.replace(/^\s*\d*/, "");
    input.dispatchEvent(new Event("input"));
  };
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  const element = el(
    "div.control.stepper",
    tool("One fewer", "−", () => step(-1)),
    input,
    tool("One more", "+", () => step(1)),
  );
  return { element, show: (value) => showText(input, value) };
}

function colorPicker(options) {
  const input = box("input", options, { spellcheck: "false" });
  const choose = (color) => put(input, color, 0, input.value.length);
  const picker = el("input", { type: "color", "aria-label": "Pick a colour" });
  picker.addEventListener("input", () => {
    input.value = picker.value;
    options.changed(picker.value);
  });
  const named = Object.entries(options.colors).map(([name, hex]) =>
    tool(name, el("i.dot", { "--color": hex }), () => choose(name)),
  );
  return {
    element: el("div.control.side-by-side", picker, input, named.length > 0 && el("span.palette", named)),
    show(value, { hex }) {
      showText(input, value);
      if (hex && document.activeElement !== picker) picker.value = hex.slice(0, 7);
      picker.classList.toggle("unset", !hex);
    },
  };
}

function picturePicker(options) {
  const input = box("input", options, { spellcheck: "false", placeholder: "No picture" });
  const choose = (name) => options.changed(name, true);
  const fromDisk = async () => {
    const [path] = await upload(await chooseFiles(PICTURES));
    if (path) choose(path);
  };
  const buttons = [
    el("button", { type: "button", onclick: fromDisk }, "Picture…"),
    el("button", { type: "button", onclick: () => pickIcon((name) => choose(`{${name}}`)) }, "Icon…"),
    el(
      "button",
      {
        type: "button",
        onclick: () =>
          askFor("A QR code", "The link or the text that it holds", "Add").then((text) => text && choose(`qr:${text}`)),
      },
      "QR code…",
    ),
  ];
  return { element: el("div.control.side-by-side", input, buttons), show: (value) => showText(input, value) };
}

function checkbox({ id, changed }) {
  const input = el("input", { id, type: "checkbox", onchange: () => changed(input.checked) });
  return { element: el("div.control", input), show: (value) => (input.checked = value === true) };
}
