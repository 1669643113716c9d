// Calls to the server, and the token that goes with them.

import { redraw } from "affray/dom.js";
import { currentToken } from "affray/session.js";

const TIMEOUT_MILLISECONDS = 120_000;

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
  const headers = { Authorization: `Bearer ${currentToken()}` };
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

/** @param {string} path @param {Json | Blob} body */
export async function post(path, body = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await request(path, { method: "POST", body: sent });
  return response.status === 204 ? null : response.json().catch(unreachable);
}

/** @param {string} path */
export function remove(path) {
  return request(path, { method: "DELETE" });
}

/** A command's id. `crypto.randomUUID` is missing on a plain-HTTP home network. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
}

/** Runs one server call at a time, and keeps its busy flag and its failure for the view. */
export class AsyncTask {
  busy = false;
  /** @type {Failure | null} */
  failure = null;

  /** @param {() => Promise<unknown>} work */
  async run(work) {
    if (this.busy) return;
    [this.busy, this.failure] = [true, null];
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure = error.failure;
    } finally {
      this.busy = false;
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
