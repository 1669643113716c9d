// One fight, live or in replay, for the GM, a player or the table.

import { newId, get, optional, withQuery } from "affray/api.js";
import { Console } from "affray/console/console.js";
import { MobControls } from "affray/console/mob.js";
import { rulingControls } from "affray/console/rulings.js";
import { gmTools } from "affray/console/tools.js";
import { openDownloadDialog } from "affray/dialogs/save.js";
import { openUndoDialog } from "affray/dialogs/undo.js";
import { h, redraw } from "affray/dom.js";
import { Battlefield } from "affray/field/battlefield.js";
import { iconButton, tool } from "affray/icons.js";
import { banner } from "affray/panels/banner.js";
import { card } from "affray/panels/card.js";
import { Narration } from "affray/panels/narration.js";
import { order } from "affray/panels/order.js";
import { Replay } from "affray/replay/replay.js";
import { WhatIf } from "affray/replay/what-if.js";
import { viewOf } from "affray/session.js";
import { Stream } from "affray/stream.js";
import { LiveAtlas } from "affray/terrain/atlas.js";
import { MapControls } from "affray/terrain/map-controls.js";
import { topBar } from "affray/top-bar.js";
import { hashParams, linkTo } from "affray/url.js";
import { button, refusal } from "affray/widgets.js";

/** @type {Record<string, string>} */
const NOT_LIVE = {
  waiting: "Not live: waiting for the server. This screen will catch up by itself.",
  lost: "Connection lost. This screen will catch up by itself.",
};

export class FightPage {
  key = newId();
  #battlefield;
  #narration = new Narration();
  /** @type {Summary | null} */
  #summary = null;
  /** Numbers the requests for it, since their answers may overtake one another. */
  #summaries = { asked: 0, shown: 0 };
  /** Shown on coming back, until something happens. @type {string[] | null} */
  #recap = null;
  /** The seq at which the page first caught up. */
  #arrivedAt = 0;
  #replaying = false;
  /** What the GM has called the fight, if anything. @type {string | null} */
  #title = null;

  /**
   * @param {string} name @param {Caller} caller @param {Config} config
   * @param {() => void} replaced Called if the fight's log is replaced, as by a restored backup.
   */
  constructor(name, caller, config, replaced) {
    this.name = name;
    this.caller = caller;
    this.config = config;
    this.gm = caller.audience === "gm";
    this.stream = new Stream(name, hashParams().has("at"), {
      changed: () => this.#changed(),
      replaced,
    });
    this.console = new Console(name, caller, config, this.stream.history);
    this.atlas = new LiveAtlas(name, this.stream.history);
    this.map = new MapControls(this.console, this.atlas);
    this.#battlefield = new Battlefield(this.atlas);
    this.replay = new Replay(this.stream.history, config.machines, this.atlas);
    this.mob = this.gm ? new MobControls(this.console) : null;
    this.whatIf = new WhatIf(name);
  }

  close() {
    this.stream.close();
    this.atlas.close();
    this.replay.timeline.stop();
  }

  followHash() {
    this.#replaying = hashParams().has("at");
    this.replay.timeline.followHash();
    if (!this.#replaying || !this.#arrivedAt) return;
    this.stream.reachBack(true);
    this.#summarise();
  }

  #changed() {
    const { seq, frame } = /** @type {Moment} */ (this.stream.history.last);
    this.console.changed();
    this.mob?.resume();
    if (!this.#arrivedAt) {
      this.#arrivedAt = seq;
      this.#readTitle();
      this.followHash();
      if (frame.round && !this.#replaying && this.caller.audience !== "table") this.#recapitulate();
    } else if (this.#replaying) this.#summarise();
    if (seq !== this.#arrivedAt) this.#recap = null;
  }

  async #readTitle() {
    const found = await optional(get(withQuery("dashboard/title", { encounter: this.name })));
    this.#title = found?.title ?? null;
    redraw();
  }

  async #recapitulate() {
    const recap = await optional(get(withQuery("dashboard/recap", { encounter: this.name })));
    if (this.stream.history.last?.seq === this.#arrivedAt) this.#recap = recap;
    redraw();
  }

  async #summarise() {
    const asked = ++this.#summaries.asked;
    const summary = await optional(get(withQuery("dashboard/summary", { encounter: this.name })));
    if (!summary || asked < this.#summaries.shown) return;
    [this.#summary, this.#summaries.shown] = [summary, asked];
    if (this.#replaying) this.whatIf.compareWith(summary.original);
    redraw();
  }

  view() {
    const { status, failure, history } = this.stream;
    const ready = !failure && this.#arrivedAt > 0 && history.last;
    const tools = ready && this.gm && !this.#replaying && gmTools(this.console);
    return [
      topBar({
        title: this.#title ?? this.name,
        home: this.gm,
        tabs: ready && this.#tabs(),
        tools,
      }),
      h("div.connection", { role: "status", "data-status": status }, NOT_LIVE[status]),
      !ready && h("main.lone", null, failure && this.#whyClosed(failure)),
      ready && (this.#replaying ? this.#replay() : this.#live(ready)),
    ];
  }

  /** @param {Failure} failure */
  #whyClosed(failure) {
    /** @param {string} title @param {Child[]} more */
    const notice = (title, ...more) => h("section.panel.padded", null, h("h2", null, title), more);
    if (!this.#arrivedAt) return refusal(failure);
    if (failure.code === "unknown_encounter") {
      const text = h(
        "p",
        { role: "alert" },
        `“${this.name}” is gone. Only a backup or an export brings it back.`,
      );
      return notice(
        "This fight has been deleted",
        text,
        h("a.button", { href: "#" }, "See your fights"),
      );
    }
    // A deleted fight takes its links with it, so the server cannot tell a player which it was.
    const gone = failure.code === "bad_token" && !this.gm;
    return gone
      ? notice("The GM has deleted this fight, or revoked your link", refusal(failure))
      : refusal(failure);
  }

  #tabs() {
    /** @param {string} label @param {boolean} replay */
    const tab = (label, replay) => {
      const href = linkTo({ fight: this.name, view: viewOf(this.caller), at: replay ? 0 : null });
      return h("a", { href, "aria-current": replay === this.#replaying ? "page" : null }, label);
    };
    return h("nav.tabs", { "aria-label": "View" }, tab("Live", false), tab("Replay", true));
  }

  #replay() {
    if (!this.stream.history.isWhole)
      return h("main.lone", null, h("p", null, "Fetching the fight…"));
    const { moment } = this.replay.timeline;
    const sides = this.stream.history.last?.frame.sides ?? [];
    const download = tool("download", "Download", () => openDownloadDialog(this.name, this.gm));
    return this.replay.view(this.#summary, {
      tools: [this.gm && this.whatIf.tools(moment), download],
      figures: this.gm && this.whatIf.figures(moment, sides),
    });
  }

  /** @param {Moment} moment */
  #live(moment) {
    const { frame, seq } = moment;
    const { audience, seats } = this.caller;
    const { selected } = this.console;
    /** @type {Select} */
    const select = (who, shift) => this.console.select(who, shift);
    const overlay = this.map.overlay(moment);
    const shown = frame.combatants.get(selected ?? seats[0] ?? (this.gm ? frame.turn : null) ?? "");
    const selectAll = this.gm
      ? (/** @type {string[]} */ all) => this.console.selection.set(all)
      : undefined;
    const reachBack = this.stream.history.isWhole ? undefined : () => this.stream.reachBack();
    const controls = this.gm && shown && rulingControls(this.console, shown);
    return h(
      "main.stage",
      { key: "live", class: audience, "data-seq": seq, ...this.map.dropHandlers() },
      banner(frame, seats),
      h(
        "div.sidebar",
        null,
        audience !== "table" && (this.map.view(moment) ?? [this.mob?.view(), this.console.view()]),
        this.#recapPanel(),
        this.#narration.view(moment, this.gm ? (one) => this.#undoFrom(one) : undefined, reachBack),
      ),
      this.#battlefield.view(moment, selected, select, overlay),
      h(
        "div.combatants",
        null,
        order(frame, selected, select, overlay.chosen, selectAll),
        this.console.selection.view() ?? card(shown, frame, this.config.machines, controls),
      ),
    );
  }

  #recapPanel() {
    if (!this.#recap || this.console.draft) return null;
    return h(
      "section.recap.panel.scrolls",
      { "aria-label": "Recap", tabindex: 0 },
      h(
        "header",
        null,
        h("h2", null, "Where we left off"),
        button("Dismiss", () => (this.#recap = null), { class: "plain" }),
      ),
      this.#recap.map((sentence) => h("p", null, sentence)),
    );
  }

  /** @param {Moment} moment */
  #undoFrom({ previous, goesOn, undo, lines }) {
    if (!previous || goesOn || undo || !lines.length) return null;
    const label = `Undo from here: ${lines[0][1]}`;
    const props = { class: "undo-from plain", title: "Undo from here", tabindex: -1 };
    return iconButton("undo", label, () => openUndoDialog(this.console, previous.seq), props);
  }
}
