// Answering what the fight is waiting for: a choice, or a die.

import { faces } from "affray/console/dice.js";
import { h } from "affray/dom.js";
import { badge } from "affray/field/token.js";
import { icon } from "affray/icons.js";
import { counted, nameOf, promptText, titled } from "affray/text.js";
import { button } from "affray/widgets.js";

/** @import { FormErrors } from "affray/widgets.js" */

/** By purpose, where the bare choice would not say what comes of it. @type {Json} */
const CHOICES = {
  fate: { spend: "Spend a point, and live", keep: "Keep it, and die" },
  luck: { use: "Take a second chance", keep: "Save it for later" },
};

export class PromptForms {
  /** By the question's key. @type {Map<string, string>} */
  #typed = new Map();
  /** The key of the question that was last answered. */
  #sent = "";

  /** @param {import("affray/console/console.js").Console} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /** @param {Question} prompt @param {FormErrors} errors */
  view(prompt, errors) {
    const { panel } = this;
    const ours = [prompt, ...(prompt.also ?? [])].filter(({ who }) => panel.plays(who));
    if (!ours.length) {
      return (
        this.#context() ?? h("p.quiet", null, `Waiting for ${nameOf(panel.frame, prompt.who)}.`)
      );
    }
    const rollAll = () =>
      this.#send(prompt, { dice: Object.fromEntries(ours.map((one) => [dieKey(one), "roll"])) });
    const many = panel.gm && ours.length > 1 && ours.every(({ die }) => die);
    return [
      ours.map((question, index) => [
        this.#question(question, index === 0),
        question.key === this.#sent && errors.at("dice"),
      ]),
      many && h("footer.row", null, button("Roll for them all", rollAll)),
    ];
  }

  /** @param {Question} question @param {boolean} first */
  #question(question, first) {
    const { frame } = this.panel;
    const one = frame.combatants.get(question.who);
    const title = `${nameOf(frame, question.who)}: ${promptText(question)}`;
    const needs =
      question.target !== undefined &&
      h("p.number", null, h("small", null, "Needs "), question.target);
    return h(
      "form.question",
      {
        key: question.key,
        "aria-label": title,
        onsubmit: () => this.#sendDie(question),
        created: first && bringIntoView,
        // The keyboard lands on the question and not on a choice, so that Enter makes none.
        tabindex: -1,
        "data-first": first && !question.die,
      },
      h("header", null, one && badge(one, frame.sides), h("h2", null, title), needs),
      first && this.#context(),
      one && !question.die && pointsLeft(one, question.purpose),
      needsOf(question),
      h("div.row", null, question.die ? this.#die(question, first) : this.#choices(question)),
    );
  }

  /** What led to the question, for a phone on which the narration is out of sight. */
  #context() {
    const { frame, history } = this.panel;
    const lines = history.last?.lines.filter(([tone]) => tone !== "prompt") ?? [];
    const texts = lines.slice(-2).map(([, text]) => text);
    const told = texts.length > 0 && frame.prompt?.purpose !== "initiative";
    return told ? h("p.about", null, texts.join(" ")) : null;
  }

  /** None stands out, since the first need not be the wisest. @param {Question} question */
  #choices(question) {
    return question.choices?.map((choice) =>
      button(CHOICES[question.purpose]?.[choice] ?? titled(choice), () =>
        this.#send(question, { choice }),
      ),
    );
  }

  /** @param {Question} question @param {boolean} first */
  #die(question, first) {
    const input = h("input.die", {
      value: this.#typed.get(question.key) ?? "",
      oninput: (/** @type {Json} */ event) => this.#typed.set(question.key, event.target.value),
      "aria-label": `${titled(question.purpose)} (d${question.die})`,
      "data-first": first,
      placeholder: `d${question.die}`,
      inputmode: "numeric",
      autocomplete: "off",
    });
    const roll = () => this.#send(question, { dice: { [dieKey(question)]: "roll" } });
    return [
      input,
      h("button.primary", null, "Enter"),
      h("button", { type: "button", onclick: roll }, icon("die"), "Roll for me"),
    ];
  }

  /** @param {Question} question */
  #sendDie(question) {
    const typed = faces(this.#typed.get(question.key));
    return this.#send(question, { dice: typed.length ? { [dieKey(question)]: typed } : {} });
  }

  /** @param {Question} question @param {Json} answer */
  async #send({ key }, answer) {
    this.#sent = key;
    await this.panel.send({ type: "answer", key, ...answer });
    if (!this.panel.task.failure) this.#typed.delete(key);
  }
}

/** A phone may be scrolled far from the console. @param {Element} question */
function bringIntoView(question) {
  question.scrollIntoView({ block: "nearest" });
}

/** What each choice would need, so that nobody chooses blind. @param {Question} question */
function needsOf({ targets = {} }) {
  const each = Object.entries(targets).map(
    ([choice, target]) => `${titled(choice)} needs ${target}.`,
  );
  return each.length > 0 && h("p", null, each.join(" "));
}

/**
 * What he has left of the points that he is asked to spend.
 * @param {Combatant} one @param {string} purpose
 */
function pointsLeft({ fortune_points, fate }, purpose) {
  const left = { fortune: fortune_points, fate }[purpose];
  return left !== undefined && h("p", null, `${counted(left, `${titled(purpose)} point`)} left.`);
}

/** @param {Question} question */
function dieKey({ purpose, who }) {
  return `${purpose}:${who}`;
}
