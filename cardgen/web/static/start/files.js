// Files and folders that are dropped anywhere on the start page. Each file is a pair of its path and itself.

/** One body for the server: a line with each file's path and size, and then their contents. */
export const packed = (files) =>
  new Blob([`${JSON.stringify(files.map(([path, file]) => [path, file.size]))}\n`, ...files.map(([, file]) => file)]);

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const entries = await new Promise((...settle) => reader.readEntries(...settle));
    if (!entries.length) return files;
    for (const inner of entries) files.push(...(await filesIn(inner)));
  }
}

export function onDrop(take, fail) {
  const aim = (on) => document.body.classList.toggle("dropping", on);
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || aim(false));
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    aim(true);
  });
  document.addEventListener("drop", (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    aim(false);
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
    });
    Promise.all(found).then((lists) => take(lists.flat()), fail);
  });
}
