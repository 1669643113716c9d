// Calls to the server, and the token that goes with them.

import { redraw } from "affray/dom.js";
import { shield } from "affray/second-tap.js";
import { currentToken } from "affray/session.js";

const TIMEOUT_MILLISECONDS = 120_000;
const WRITE_TIMEOUT_MILLISECONDS = 15_000;
const RETRY_MILLISECONDS = [400, 1200];
/** After these, nobody knows whether a write was carried out. */
const UNANSWERED = ["unreachable", "store_unreachable"];

export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** @param {string} path @param {Json} query */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given)}`;
}

/**
 * The name goes in the query, where a browser leaves any name alone.
 * @param {string} encounter
 * @param {string} route
 */
export function fightPath(encounter, route, query = {}) {
  return withQuery(`api/encounters/-/${route}`, { encounter, ...query });
}

/** @param {string} path @param {RequestInit} options */
export async function request(path, options = {}) {
  const headers = { ...options.headers, Authorization: `Bearer ${currentToken()}` };
  const signal = options.signal ?? AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await fetch(path, { ...options, headers, signal }).catch(unreachable);
  if (response.ok) return response;
  throw new ApiError((await response.json().catch(unreachable)).error);
}

/** @returns {never} */
function unreachable() {
  const message = "The server did not answer. Check that Affray is running, and try again.";
  throw new ApiError({ code: "unreachable", message });
}

/** @param {string} path @param {AbortSignal} [signal] */
export async function get(path, signal) {
  return (await request(path, { signal })).json().catch(unreachable);
}

/**
 * A question with a body, which changes nothing. What does change something goes through a Writer.
 * @param {string} path @param {Json | Blob} body
 */
export async function ask(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return (await request(path, { method: "POST", body: sent })).json().catch(unreachable);
}

/** A command's id. `crypto.randomUUID` is missing on a plain-HTTP home network. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
}

/**
 * Sends whatever changes something. A write keeps its id until the server has answered it, so
 * that sending it again, by itself or at the user's word, never does it twice.
 */
export class Writer {
  sending = false;
  /** By what the user meant to do. @type {Map<string, string>} */
  #ids = new Map();

  /**
   * @param {string} path
   * @param {Json} command
   * @param {string} intent Stays the same while the user corrects one command, such as a form's key.
   */
  command(path, command, intent) {
    return this.#write(path, intent, (id) => ({
      method: "POST",
      body: JSON.stringify({ ...command, id }),
    }));
  }

  /** @param {string} path @param {Json} fields @param {string} intent By default, these fields. */
  post(path, fields = {}, intent = path + JSON.stringify(fields)) {
    const body = JSON.stringify(fields);
    return this.#write(path, intent, (id) => ({ method: "POST", body, ...keyedBy(id) }));
  }

  /** @param {string} path @param {Blob} [body] */
  upload(path, body) {
    // Each is a write of its own: the file may have been corrected since the last.
    return this.#write(path, newId(), (id) => ({ method: "POST", body, ...keyedBy(id) }));
  }

  /** It sets what it names, so a repeat is harmless. @param {string} path @param {Json} changes */
  patch(path, changes) {
    return this.#write(path, path, () => ({ method: "PATCH", body: JSON.stringify(changes) }));
  }

  /** @param {string} path */
  remove(path) {
    return this.#write(path, path, (id) => ({ method: "DELETE", ...keyedBy(id) }));
  }

  /** @param {string} path @param {string} intent @param {(id: string) => RequestInit} options */
  async #write(path, intent, options) {
    const id = this.#ids.get(intent) ?? newId();
    this.#ids.set(intent, id);
    this.sending = true;
    redraw();
    try {
      const answer = await persistently(path, options(id));
      this.#ids.delete(intent);
      return answer;
    } catch (error) {
      if (!(error instanceof ApiError) || error.failure.code !== "id_reused") throw error;
      this.#ids.delete(intent);
      const message =
        "What you first sent had arrived after all, so your change was not made. The GM can undo it.";
      throw new ApiError({ code: "id_reused", message });
    } finally {
      this.sending = false;
    }
  }
}

/** @param {string} id */
function keyedBy(id) {
  return { headers: { "Idempotency-Key": id } };
}

/** @param {string} path @param {RequestInit} options */
async function persistently(path, options) {
  for (let tries = 0; ; tries++) {
    try {
      const slow = options.body instanceof Blob;
      const signal = AbortSignal.timeout(slow ? TIMEOUT_MILLISECONDS : WRITE_TIMEOUT_MILLISECONDS);
      const response = await request(path, { ...options, signal });
      return response.status === 204 ? null : await response.json().catch(unreachable);
    } catch (error) {
      const lost = error instanceof ApiError && UNANSWERED.includes(error.failure.code);
      if (!lost || tries === RETRY_MILLISECONDS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS[tries]));
    }
  }
}

/**
 * Runs one piece of work with the server at a time, and keeps how it stands for the view:
 * `task.run((write) => write.post(path, fields))`, shown by `form` or `progress` in widgets.js.
 */
export class AsyncTask {
  busy = false;
  /** @type {Failure | null} */
  failure = null;
  #writer = new Writer();

  get sending() {
    return this.#writer.sending;
  }

  /** @param {(write: Writer) => Promise<unknown>} work */
  async run(work) {
    if (this.busy) return;
    [this.busy, this.failure] = [true, null];
    shield();
    try {
      await work(this.#writer);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure = error.failure;
    } finally {
      this.busy = false;
      shield();
      redraw();
    }
  }
}

/** Gives null if the call fails. @template T @param {Promise<T>} call */
export function optional(call) {
  return call.catch((error) => {
    if (error instanceof ApiError) return null;
    throw error;
  });
}
