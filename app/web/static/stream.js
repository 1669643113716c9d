// Follows a fight's steps. On reconnecting, it resumes after the last one received.

import { ApiError, request, withQuery } from "affray/api.js";
import { redraw } from "affray/dom.js";
import { FightHistory } from "affray/history.js";

// The server sends something every 15 seconds, so a longer silence means a dead connection.
const SILENCE_MILLISECONDS = 35_000;
const RETRY_MILLISECONDS = [250, 500, 1000, 2000];
const FINAL = ["bad_token", "forbidden", "unknown_encounter", "damaged_log", "newer_format"];

export class Stream {
  history = new FightHistory();
  /** @type {"connecting" | "live" | "lost" | "closed"} */
  status = "connecting";
  /** Why it was closed for good. @type {Failure | null} */
  failure = null;
  #connection = new AbortController();
  #failures = 0;

  /**
   * @param {string} fight
   * @param {() => void} changed Called on catching up, and on each step after.
   */
  constructor(fight, changed) {
    this.fight = fight;
    this.changed = changed;
    addEventListener("offline", this.#disconnect);
    document.addEventListener("resume", this.#disconnect);
    this.#follow();
  }

  close() {
    this.status = "closed";
    removeEventListener("offline", this.#disconnect);
    document.removeEventListener("resume", this.#disconnect);
    this.#disconnect();
  }

  #disconnect = () => this.#connection.abort();

  async #follow() {
    await this.#listen().catch((error) => this.#failed(error));
    if (this.status === "closed") return redraw();
    this.status = "lost";
    redraw();
    const pause = RETRY_MILLISECONDS[this.#failures++] ?? RETRY_MILLISECONDS.at(-1);
    setTimeout(() => this.status === "closed" || this.#follow(), pause);
  }

  /** @param {unknown} error */
  #failed(error) {
    if (!(error instanceof ApiError)) return;
    // The log is shorter than what this page has seen, as after a restore from a backup.
    if (error.failure.code === "no_such_seq") location.reload();
    if (FINAL.includes(error.failure.code)) {
      this.failure = error.failure;
      this.close();
    }
  }

  async #listen() {
    this.#connection = new AbortController();
    let watchdog = setTimeout(this.#disconnect, SILENCE_MILLISECONDS);
    try {
      const path = withQuery("dashboard/steps", {
        encounter: this.fight,
        after: this.history.last?.seq,
      });
      const { body } = await request(path, { signal: this.#connection.signal });
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", chunk; (chunk = (await reader?.read())?.value) !== undefined;) {
        clearTimeout(watchdog);
        watchdog = setTimeout(this.#disconnect, SILENCE_MILLISECONDS);
        const lines = (rest + chunk).split("\n");
        rest = lines.pop() ?? "";
        this.#take(lines);
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  /** @param {string[]} lines */
  #take(lines) {
    const [before, wasLive] = [this.history.last, this.status === "live"];
    for (const line of lines) {
      if (line.startsWith("data:")) this.history.add(JSON.parse(line.slice("data:".length)));
      if (line === ": live") [this.status, this.#failures] = ["live", 0];
    }
    if (this.status === "live" && (!wasLive || this.history.last !== before)) {
      this.changed();
      redraw();
    }
  }
}
