// The deck's fonts and icons.

import { el, once, show } from "../../dom.js";
import { pictureUrl } from "../../feed.js";
import { askFor } from "../dialogs.js";
import { act, actAndTell, get } from "../store.js";
import { FONTS, PICTURES, chooseFiles, upload } from "../uploads.js";
import { about } from "./settings.js";

const ROLES = { title: "Titles", text: "Text" };

export function fontsPart() {
  const rows = el("div.settings");
  let offered;
  const uploaded = async () => (await upload(await chooseFiles(FONTS, true), "font")).filter(Boolean);
  const setFont = (role, list) =>
    act({ do: "setting", path: ["fonts", role], value: list.length > 1 ? list : (list[0] ?? null) });

  function choice(label, first, onChosen) {
    const groups = offered.map(({ name, fonts }) =>
      el(
        "optgroup",
        { label: name },
        fonts.map((font) => el("option", font)),
      ),
    );
    const select = el(
      "select",
      { "aria-label": label, onchange: () => onChosen(select.value ? [select.value] : []) },
      first,
      groups,
    );
    const fromFiles = async () => {
      const paths = await uploaded();
      if (paths.length) onChosen(paths);
    };
    return el(
      "div.side-by-side",
      select,
      el("button", { onclick: fromFiles, "aria-label": `${label} from a file` }, "From a file…"),
    );
  }

  function role([name, label], own = []) {
    const first = [
      el("option", { value: "" }, "The usual one"),
      own.length > 0 && el("option", { selected: "", disabled: "" }, own.join(", ")),
    ];
    return el(
      "div.field",
      el("label", label),
      choice(`Font for ${label.toLowerCase()}`, first, (list) => setFont(name, list)),
    );
  }

  function more(own = []) {
    const remove = (font) =>
      el(
        "button.chip",
        {
          onclick: once(() =>
            setFont(
              "more",
              own.filter((it) => it !== font),
            ),
          ),
          "aria-label": `Remove ${font}`,
        },
        `${font} ×`,
      );
    const add = choice(
      "Another font",
      el("option", { value: "" }, "Add one…"),
      (fonts) => fonts.length && act({ do: "add-font", fonts }),
    );
    return el(
      "div.field",
      el("label", "For characters that those lack, such as emoji"),
      own.length > 0 && el("div.chips", own.map(remove)),
      add,
    );
  }

  return {
    element: [
      about(
        "A font from a file is copied into the deck, which then looks the same on every computer. Choose its bold and italic files along with it.",
      ),
      rows,
    ],
    async show({ fonts }) {
      offered ??= (await get("choices/fonts")).answer;
      if (offered)
        show(rows, fonts, () => [Object.entries(ROLES).map((it) => role(it, fonts[it[0]])), more(fonts.more)]);
    },
  };
}

export function iconsPart() {
  const grid = el("div.own-icons");
  let loadedFor;

  async function add() {
    const files = await chooseFiles(PICTURES, true);
    const nameOf = (text) =>
      text
        .replace(/\.\w+$/, "")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_]+/gu, "-")
        .replace(/^-|-$/g, "");
    for (const file of files) {
      const name = nameOf(
        files.length > 1
          ? file.name
          : await askFor("Add an icon", "Its name, to write in a card's text", "Add", nameOf(file.name)),
      );
      const [path] = name ? await upload([file]) : [];
      if (path) await act({ do: "add-icon", name, path });
    }
  }

  function icon({ name, key }, isRemovable) {
    const remove = () => actAndTell({ do: "remove-icon", name }, `Removed the icon ${name}`);
    const button =
      isRemovable &&
      el(
        "button.round.remove",
        { onclick: once(remove), "aria-label": `Remove the icon ${name}`, title: "Remove" },
        "×",
      );
    return el(
      "figure",
      el("img", { src: pictureUrl(key, { width: 128 }), alt: "", loading: "lazy" }),
      el("figcaption", `{${name}}`),
      button,
    );
  }

  return {
    element: [
      about(
        "Write an icon's name in braces in any text, or pick it with the ★ above the text. These are the deck's own, beside those that come with cardgen.",
      ),
      grid,
      el("button", { onclick: add }, "Add an icon"),
    ],
    async show({ icons }) {
      if (loadedFor === JSON.stringify(icons)) return;
      const mine = (loadedFor = JSON.stringify(icons));
      const { answer = [] } = await get("choices/icons");
      if (mine === loadedFor)
        grid.replaceChildren(
          ...answer.filter(({ name }) => Object.hasOwn(icons, name)).map((it) => icon(it, icons[it.name][1])),
        );
    },
  };
}
