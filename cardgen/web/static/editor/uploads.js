// Pictures and fonts from the user's disk, which are copied into the deck's folder.

import { el } from "../dom.js";
import { complain, get } from "./store.js";

export const [PICTURES, FONTS] = ["image/*,.heic,.heif", ".ttf,.otf,.woff,.woff2,.ttc,.otc"];

export function chooseFiles(accept, multiple = false) {
  return new Promise((resolve) => {
    const input = Object.assign(el("input", { type: "file", accept }), { multiple });
    input.addEventListener("change", () => resolve([...input.files]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

/** Gives each file's path in the deck's folder, or null for one that was refused. */
export async function upload(files, what = "picture") {
  const paths = [];
  for (const file of files) {
    const { answer, problems } = await get(`upload/${what}`, { name: file.name }, file);
    if (problems) complain(problems);
    paths.push(answer?.path ?? null);
  }
  return paths;
}
