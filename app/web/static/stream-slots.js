// A browser allows six connections to one server, for all its tabs together, and a stream holds one
// for as long as it is open. So only the visible tabs that were used last hold a stream, and the
// rest poll. They agree through localStorage, since plain HTTP has no Web Locks.

import { newId } from "affray/api.js";
import { readStored, writeStored } from "affray/storage.js";

const SLOTS = 3;
const KEY = "streams";

export class StreamSlot {
  #id = newId();
  #listening = new AbortController();

  /** @param {() => void} changed Called when this tab may have gained or lost its slot. */
  constructor(changed) {
    /** @param {EventTarget} target @param {string} type @param {() => void} work */
    const on = (target, type, work) => {
      const { signal } = this.#listening;
      target.addEventListener(type, () => (work(), changed()), { signal, capture: true });
    };
    for (const type of ["focus", "pointerdown", "keydown", "pageshow"]) {
      on(window, type, () => this.#take());
    }
    on(document, "visibilitychange", () => (document.hidden ? this.#give() : this.#take()));
    on(window, "pagehide", () => this.#give());
    on(window, "storage", () => holders().length < SLOTS && !this.held && this.#take());
    this.#take();
  }

  /** Never true if the browser refuses storage. */
  get held() {
    return holders().includes(this.#id);
  }

  close() {
    this.#listening.abort();
    this.#give();
  }

  /** This pushes out the tab that was used longest ago, or one that crashed. */
  #take() {
    if (document.hidden || holders()[0] === this.#id) return;
    writeStored(KEY, [this.#id, ...this.#others()].slice(0, SLOTS).join(" "));
  }

  #give() {
    if (this.held) writeStored(KEY, this.#others().join(" "));
  }

  #others() {
    return holders().filter((id) => id !== this.#id);
  }
}

function holders() {
  return readStored(KEY)?.match(/\S+/g)?.slice(0, SLOTS) ?? [];
}
