// Pictures of cards and sheets, with their guides. Only what is in view or near it is asked for.

import { byId, el, show, svg } from "./dom.js";
import { pictureUrl } from "./feed.js";

/** Few enough that an edited card never waits behind a long line of others. */
const AT_ONCE = 3;
const STEP = 32;

const faces = new WeakMap();
const waiting = new Set();
let formats = {};
let run = "";
let loading = 0;
let scheduled = false;

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) faces.get(target).measured(contentRect.width);
  load();
});

export function setFormats(given) {
  formats = given;
  const clip = (id, d) => svg("clipPath", { id, clipPathUnits: "objectBoundingBox" }, svg("path", { d }));
  show(byId("clips"), formats, () =>
    Object.entries(formats)
      .filter(([, format]) => format.cut)
      .map(([name, format]) => [clip(`cut-${name}`, format.cut), clip(`bleed-${name}`, format.bleed)]),
  );
}

export function addFormat(name, format) {
  if (!formats[name]) setFormats({ ...formats, [name]: format });
}

export const formatOf = (name) => formats[name];

/** Another run may be another cardgen, whose pictures differ. */
export function setRun(given) {
  run = given;
}

class Face {
  constructor() {
    this.element = el("span.face", { role: "img" });
    this.drawn = { key: null, width: 0 };
    this.width = 0;
    faces.set(this.element, this);
    sizes.observe(this.element);
  }

  /** `key` is null for a face that an error left nothing of. */
  set({ key, kept, label }, format) {
    const { width, height, cut } = formats[format];
    const { style, classList } = this.element;
    style.setProperty("--aspect", width / height);
    style.setProperty("--cut", cut ? `url(#cut-${format})` : "none");
    style.setProperty("--bleed", cut ? `url(#bleed-${format})` : "none");
    show(this.element, formats[format], () => this.layers(formats[format]));
    classList.toggle("kept", Boolean(kept));
    classList.toggle("blank", !key);
    this.element.setAttribute("aria-label", key ? label : `${label}, not drawn`);
    this.key = key;
    if (!key) this.put(null, { key, width: 0 });
    waiting.add(this);
  }

  layers({ cut, trim, bleed, safe }) {
    const layer = (name, ...paths) =>
      svg(`svg.${name}`, { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, ...paths);
    const line = (name, d) => svg(`g.${name}`, svg("path.casing", { d }), svg("path", { d }));
    this.put(null, { key: null, width: 0 });
    const d = cut ?? "M0 0H1V1H0Z";
    this.base = layer("base", svg("path.shadow", { d }), svg("path", { d }));
    const margin = cut && svg("path.margin", { d: bleed + trim });
    return [this.base, cut && layer("guides", margin, line("trim", trim), line("safe", safe))];
  }

  measured(width) {
    // With pixels to spare, small type stays sharp when the browser fits the picture.
    this.width = Math.ceil((width * Math.max(devicePixelRatio, 1.5)) / STEP) * STEP;
    waiting.add(this);
  }

  get wanting() {
    const { key, width } = this.drawn;
    return !this.busy && this.key && this.width && (key !== this.key || width < this.width);
  }

  /** The old picture stays until the new one can be shown, so nothing flickers. */
  async draw() {
    const wanted = { key: this.key, width: this.width };
    const image = el("img", { alt: "", draggable: false });
    image.src = pictureUrl(wanted.key, { width: wanted.width, run });
    this.busy = true;
    const arrived = await image.decode().then(
      () => true,
      () => false,
    );
    this.busy = false;
    if (wanted.key === this.key) {
      if (arrived) this.put(image, wanted);
      else if (wanted.key !== this.drawn.key) this.put(null, { key: null, width: 0 });
      this.element.classList.toggle("blank", !this.image);
      // After a failure, the next news from the server brings another try.
      if (!arrived) return;
    }
    waiting.add(this);
  }

  put(image, drawn) {
    this.image?.remove();
    if (image) this.base.after(image);
    [this.image, this.drawn] = [image, drawn];
  }

  discard() {
    sizes.unobserve(this.element);
    waiting.delete(this);
    this.key = null;
    this.element.remove();
  }
}

/** Makes `holder` show these faces of one format, reusing those that it has. */
export function showFaces(holder, list, format) {
  const present = [...holder.children].map((element) => faces.get(element));
  for (const face of present.splice(list.length)) face.discard();
  list.forEach((data, at) => {
    const face = present[at] ?? new Face();
    face.set(data, format);
    if (!present[at]) holder.append(face.element);
  });
  if (list.length && !scheduled) {
    scheduled = true;
    queueMicrotask(load);
  }
}

function load() {
  scheduled = false;
  for (const face of waiting) if (!face.wanting) waiting.delete(face);
  if (loading >= AT_ONCE) return;
  const ranked = [...waiting].map((face) => [urgency(face), face]).sort(([a], [b]) => a - b);
  for (const [, face] of ranked.slice(0, AT_ONCE - loading)) {
    waiting.delete(face);
    loading += 1;
    face.draw().then(() => {
      loading -= 1;
      load();
    });
  }
}

/** The large view first, then what is on the screen, then what is nearest to it. */
function urgency({ element }) {
  if (element.closest("dialog")) return -1;
  const { top, bottom } = element.getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom);
}
