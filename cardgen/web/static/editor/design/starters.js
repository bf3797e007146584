// What a new design can start from: a blank card, one's own frame, or a starter.

import { capital, el, once, prose, show } from "../../dom.js";
import { pictureUrl } from "../../feed.js";
import { scopeChoice } from "../looks.js";
import { act, complain, get } from "../store.js";
import { PICTURES, chooseFiles, upload } from "../uploads.js";
import { design } from "./state.js";

export const starters = el("div.starters");
/** Starts from a picture that was dropped. */
export let startFromFrame = () => {};

/** `onDone` is called once a design is started, or the user has thought better of it. */
export function showStarters(onDone) {
  const { card, side, file, why, face } = design;
  const key = side === "front" ? "template" : "back";
  show(starters, [card, side, file, why, face], () => {
    const scopes = scopeChoice(card, key);
    const start = async (starter, frame) =>
      (await act({ do: "start-design", ...scopes.chosen(), side, starter, frame })) && onDone();
    startFromFrame = async (files) => {
      const [frame] = await upload(files.slice(0, 1));
      if (frame) start("blank", frame);
    };
    const choice = (onclick, sample, name, about) =>
      el(
        "button.choice",
        { onclick: once(onclick), "aria-label": name },
        el("span.sample", sample),
        el("b", name),
        about && el("span.quiet", about),
      );
    const choices = el(
      "div.choices",
      choice(() => start("blank"), el("span.white-card"), "Blank"),
      choice(
        async () => startFromFrame(await chooseFiles(PICTURES)),
        el("span.white-card", el("span.plus", "+")),
        "Your own frame…",
        "A picture to put fields on",
      ),
    );
    get("choices/starters", { id: card.id, side }).then(({ answer, problems }) => {
      if (problems) return complain(problems);
      const sample = ({ key, isRound }) =>
        key && el(`img.${isRound ? "round" : ""}`, { src: pictureUrl(key, { width: 384 }), alt: "" });
      return choices.append(
        ...answer.map((it) =>
          choice(() => start(it.name), sample(it), capital(it.name), it.isNearest && `Nearest to ${card.looks[key]}`),
        ),
      );
    });
    const now =
      card.looks[key] === "none"
        ? "This card has no back yet."
        : `This ${side} is \`${card.looks[key]}\`, which cannot be changed here.`;
    const about = file ? `\`${file}\` stays in the deck's folder.` : why ? `${capital(why)}.` : now;
    return [
      el(
        "div.options.heading",
        el("h2", `Start a ${side} of your own`),
        file && el("button", { onclick: onDone }, "Cancel"),
      ),
      el("p.options.quiet", el("span", prose(`${about} Whichever you start from, you can change every part of it.`))),
      scopes.element,
      choices,
    ];
  });
}
