// Fetches each version of a fight's terrain, and its picture, when the page first needs them.

import { fightPath, get, optional, request } from "affray/api.js";
import { redraw } from "affray/dom.js";

const RETRY_MILLISECONDS = 2000;
const MOST_KEPT = 24;
const PHONE_PIXELS = 600;

/** Pictures need a token, which an `img` cannot send. @param {string} path */
export async function fetchImage(path) {
  const blob = await (await request(path)).blob().catch(() => null);
  return blob && URL.createObjectURL(blob);
}

/** @implements {Atlas} */
export class LiveAtlas {
  /** @type {Map<string, Terrain>} */
  #versions = new Map();
  /** By hash. @type {Map<string, string | undefined>} */
  #images = new Map();
  #fetching = false;
  /** It stays on the screen until the next has come. @type {Terrain | null} */
  #shown = null;

  /** @param {string} fight @param {import("affray/history.js").FightHistory} history */
  constructor(fight, history) {
    this.fight = fight;
    this.history = history;
  }

  /** @param {Moment} moment */
  at({ frame: { terrain: version }, seq }) {
    if (!version) return (this.#shown = null);
    const known = this.#versions.get(version);
    if (!known && !this.#fetching) this.#fetch(version, seq);
    return (this.#shown = known ?? this.#shown);
  }

  /** @param {string} hash */
  image(hash) {
    if (!this.#images.has(hash)) this.#fetchPicture(hash);
    return this.#images.get(hash);
  }

  close() {
    for (const url of this.#images.values()) if (url) URL.revokeObjectURL(url);
  }

  /** @param {string} version @param {number} seq */
  async #fetch(version, seq) {
    this.#fetching = true;
    const at = version === this.history.last?.frame.terrain ? undefined : seq;
    const answer = await optional(get(fightPath(this.fight, "terrain", { at })));
    if (answer) this.#versions.set(answer.terrain.version, answer.terrain);
    if (this.#versions.size > MOST_KEPT) this.#versions.delete([...this.#versions.keys()][0]);
    if (!this.#versions.has(version)) await pause(answer ? 200 : RETRY_MILLISECONDS);
    this.#fetching = false;
    redraw();
  }

  /** A fight plays on without a picture that the store has lost. @param {string} hash */
  async #fetchPicture(hash) {
    this.#images.set(hash, undefined);
    const size = Math.min(screen.width, screen.height) < PHONE_PIXELS ? "small" : "large";
    const url = await fetchImage(fightPath(this.fight, "picture", { hash, size })).catch((error) =>
      error.failure?.code === "unknown_picture" ? undefined : null,
    );
    if (url === null) await pause(RETRY_MILLISECONDS).then(() => this.#images.delete(hash));
    else this.#images.set(hash, url);
    redraw();
  }
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
