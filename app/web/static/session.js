// Which token this tab uses. The address says whose view it is, and the browser keeps a token for
// each view, since the GM's browser often shows the table's screen as well.

import { readStored, writeStored } from "affray/storage.js";
import { hashParams, updateHash } from "affray/url.js";

const GM = "gm";

let token = "";
/** The view and the fight that it is known to open. @type {Record<string, string | null>} */
let opens = { view: null, fight: null };

export function currentToken() {
  return token;
}

/** Takes the token out of the address, so that a link to a moment gives no access away. */
export function loadToken() {
  const [given, view, fight] = ["token", "view", "fight"].map((name) => hashParams().get(name));
  if (given !== null) {
    opens = { view: null, fight: null };
    updateHash({ token: null });
  }
  const same =
    !view || !opens.view || (view === opens.view && (view === GM || fight === opens.fight));
  token = given || (same && token) || storedToken(view, fight) || "";
  return token;
}

/** @param {string | null} view @param {string | null} fight */
function storedToken(view, fight) {
  const gm = readStored("token");
  // A player's device opens what it can, whoever copied the address. The GM's keeps to the address.
  const players = !gm && readStored(`token:${fight}`);
  if (!view) return readStored("token", "sessionStorage") || gm || players;
  return (view === GM ? gm : readStored(keyFor(view, fight))) || players;
}

/** Remembers the token, now that the server has said whose it is. @param {Caller} caller */
export function saveToken(caller) {
  const [view, fight] = [viewOf(caller), caller.encounter];
  opens = { view, fight };
  writeStored("token", token, "sessionStorage");
  writeStored(fight === null ? "token" : `token:${fight}`, token);
  if (fight !== null) writeStored(keyFor(view, fight), token);
}

/** What the address calls this caller's view. @param {Caller} caller */
export function viewOf({ audience, seats }) {
  return audience === "seat" ? `seat.${seats.map(encodeURIComponent).join(",")}` : audience;
}

/** @param {string} view @param {string | null} fight */
function keyFor(view, fight) {
  return `view:${view}:${fight}`;
}
