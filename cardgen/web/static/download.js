// The PDF buttons. The server alone decides whether there is a PDF, as `cardgen build` would.

import { byId, capital, el, prose, saveAs } from "./dom.js";
import { ask } from "./feed.js";
import { toast } from "./toast.js";

let deck = null;
// The buttons for the boards, and for each kind with its own print settings.
let others = [];

export function offerDownloads(given) {
  deck = given;
  byId("rules-pdf").hidden = !deck.rulebook;
  const names = Object.keys(deck.pdfs ?? {});
  byId("cards-pdf").hidden = names.length > 0 && !names.includes("cards");
  for (const button of others) button.remove();
  others = names
    .filter((which) => which !== "cards")
    .map((which) => {
      const button = el("button", `${capital(which)} PDF`);
      button.addEventListener("click", () => download(which, button));
      return button;
    });
  byId("cards-pdf").before(...others);
  for (const button of [byId("cards-pdf"), byId("rules-pdf"), ...others])
    button.classList.toggle("blocked", deck.errors.length > 0);
}

async function download(which, button) {
  if (!deck || button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", true);
  const { response, problems } = await ask(`/pdf/${which}`);
  const pdf = await response?.blob();
  button.removeAttribute("aria-busy");
  if (problems) {
    const { message } = problems.find((problem) => problem.severity === "error");
    return toast(
      [
        el("span", el("strong", "No PDF. "), prose(capital(message)), "."),
        el("a", { href: "#checks" }, "See the checks"),
      ],
      10,
    );
  }
  const name = `${deck.slug}-${which}.pdf`;
  saveAs(name, pdf);
  toast([el("span", el("strong", `${name} `), which !== "rules" && prose(deck.pdfs?.[which] ?? ""))], 12);
}

for (const which of ["cards", "rules"]) {
  byId(`${which}-pdf`).addEventListener("click", ({ currentTarget }) => download(which, currentTarget));
}
