// Pictures from the user's disk, which are copied into the deck's folder.

import { el } from "../dom.js";
import { complain, get } from "./api.js";

export function choosePictures(multiple) {
  return new Promise((resolve) => {
    const input = Object.assign(el("input", { type: "file", accept: "image/*,.heic,.heif" }), { multiple });
    input.addEventListener("change", () => resolve([...input.files]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

/** Gives each file's path in the deck's folder, or null for one that was refused. */
export async function upload(files) {
  const paths = [];
  for (const file of files) {
    const { answer, problems } = await get("picture", { name: file.name }, file);
    if (problems) complain(problems);
    paths.push(answer?.path ?? null);
  }
  return paths;
}
