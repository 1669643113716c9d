// Follows a fight's steps, beginning with the latest. On reconnecting, it resumes after the last one
// received, or starts again if the server no longer has that one.

import { ApiError, request, withQuery } from "affray/api.js";
import { redraw } from "affray/dom.js";
import { FightHistory } from "affray/history.js";
import { StreamSlot } from "affray/stream-slots.js";

// The server sends something every 15 seconds, so a longer silence means a dead connection.
const SILENCE_MILLISECONDS = 35_000;
const PATIENCE_MILLISECONDS = 3000;
const POLL_MILLISECONDS = 700;
const RETRY_MILLISECONDS = [250, 500, 1000, 2000];
const FINAL = ["bad_token", "forbidden", "unknown_encounter", "damaged_log", "newer_format"];
const RECENT = 40;
const ALL = Number.MAX_SAFE_INTEGER;

export class Stream {
  history = new FightHistory();
  /** @type {"connecting" | "waiting" | "live" | "lost" | "closed"} */
  status = "connecting";
  /** Why it was closed for good. @type {Failure | null} */
  failure = null;
  #slot = new StreamSlot(() => this.#slot.held !== this.#staysOpen && this.#reconnect());
  #connection = new AbortController();
  #staysOpen = false;
  #timer = 0;
  #failures = 0;
  /** The last moment that the page was told of. @type {Moment | undefined} */
  #announced;
  /** How many of the latest commits to ask for, or null to resume. @type {number | null} */
  #wanted = RECENT;

  /**
   * @param {string} fight
   * @param {boolean} whole Whether all of the fight is needed from the first.
   * @param {{ changed: () => void, replaced: () => void }} page `changed` is called on catching up,
   *   and on each step after. `replaced` is called if the fight is no longer the one received.
   */
  constructor(fight, whole, page) {
    this.fight = fight;
    this.page = page;
    if (whole) this.#wanted = ALL;
    addEventListener("offline", this.#reconnect);
    document.addEventListener("resume", this.#reconnect);
    this.#follow();
  }

  close() {
    this.status = "closed";
    removeEventListener("offline", this.#reconnect);
    document.removeEventListener("resume", this.#reconnect);
    this.#slot.close();
    this.#hangUp();
  }

  /** Fetches more of the fight's past, or all of it. */
  reachBack(all = false) {
    const wanted = all ? ALL : 8 * Math.max(RECENT, this.history.span);
    if (this.history.isWhole || (this.#wanted !== null && (!all || this.#wanted === ALL))) return;
    this.#wanted = wanted;
    this.#reconnect();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#connection.abort();
  }

  #reconnect = () => {
    this.#hangUp();
    if (this.status !== "closed") this.#follow();
  };

  async #follow() {
    const connection = (this.#connection = new AbortController());
    this.#staysOpen = this.#slot.held;
    const caughtUp = await this.#listen(connection.signal).catch((error) => this.#failed(error));
    if (connection.signal.aborted) return;
    const polled = caughtUp && !this.#staysOpen;
    if (!polled) this.#become("lost");
    const retry = () => RETRY_MILLISECONDS[this.#failures++] ?? RETRY_MILLISECONDS.at(-1);
    this.#after(polled ? POLL_MILLISECONDS : Number(retry()), this.#reconnect);
  }

  /** There is one timer, so this cancels the last. @param {number} wait @param {() => void} work */
  #after(wait, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, wait);
  }

  /** @param {Stream["status"]} status */
  #become(status) {
    this.status = status;
    redraw();
  }

  /** @param {unknown} error */
  #failed(error) {
    if (!(error instanceof ApiError)) return;
    if (error.failure.code === "no_such_seq") this.page.replaced();
    if (FINAL.includes(error.failure.code)) {
      this.failure = error.failure;
      this.close();
      redraw();
    }
  }

  /** Resolves, once the response has ended, to whether it caught up. @param {AbortSignal} signal */
  async #listen(signal) {
    const giveUp = () => (this.#become("lost"), this.#reconnect());
    this.#after(PATIENCE_MILLISECONDS, () => {
      if (this.status !== "lost") this.#become("waiting");
      this.#after(SILENCE_MILLISECONDS, giveUp);
    });
    const { checkpoint } = this.history;
    const resumes = checkpoint && this.#wanted === null;
    const recent = resumes ? undefined : (this.#wanted ?? RECENT);
    const query = { encounter: this.fight, ...checkpoint, recent, stay: this.#staysOpen };
    const { body } = await request(withQuery("dashboard/steps", query), { signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    // A fresh start is gathered aside, so that the screen does not go back in time meanwhile.
    let history = resumes ? this.history : new FightHistory();
    let caughtUp = false;
    for (let rest = "", chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
      if (signal.aborted) break;
      this.#after(SILENCE_MILLISECONDS, giveUp);
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data:")) history.add(JSON.parse(line.slice("data:".length)));
        if (line !== ": live") continue;
        history = this.history.replaceWith(history);
        [caughtUp, this.#wanted, this.#failures] = [true, null, 0];
      }
      if (caughtUp) this.#announce();
    }
    return caughtUp;
  }

  #announce() {
    if (this.status === "live" && this.history.last === this.#announced) return;
    this.#announced = this.history.last;
    this.#become("live");
    this.page.changed();
  }
}
