// The entry point of the live page: finds out who is looking, and shows what the address names.

import { AsyncTask, get } from "affray/api.js";
import { closeDialog, dialog } from "affray/dialogs/dialog.js";
import { h, mount, redraw } from "affray/dom.js";
import { FightPage } from "affray/fight.js";
import { Lobby } from "affray/lobby.js";
import { loadToken, saveToken, viewOf } from "affray/session.js";
import { topBar } from "affray/top-bar.js";
import { hashParams, updateHash } from "affray/url.js";
import { refusal } from "affray/widgets.js";

const RETRY_MILLISECONDS = 2000;

const signingIn = new AsyncTask();
/** @type {{ token: string, caller: Caller, config: Config } | null} */
let session = null;
/** @type {FightPage | Lobby | null} */
let page = null;

/** @param {string} token */
async function signIn(token) {
  const caller = await get("api/me");
  saveToken(caller);
  session = { token, caller, config: await get("dashboard/kit") };
}

async function navigate() {
  const token = loadToken();
  if (token !== session?.token) {
    show(null);
    session = null;
    if (token) await signingIn.run(() => signIn(token));
  }
  if (signingIn.failure?.code === "unreachable") setTimeout(navigate, RETRY_MILLISECONDS);
  if (!session) return redraw();
  const { caller, config } = session;
  const name = caller.encounter ?? hashParams().get("fight");
  updateHash({ fight: name, view: viewOf(caller) });
  if (name === null) show(new Lobby(config));
  else if (page instanceof FightPage && page.name === name) page.followHash();
  else show(new FightPage(name, caller, config, startAgain));
  const whose = { gm: "GM", table: "Table", seat: caller.seats.join(", ") }[caller.audience];
  document.title = name === null ? "Affray" : `${name} · ${whose} · Affray`;
  redraw();
}

/** Drops all that the page holds of the fight. */
function startAgain() {
  show(null);
  navigate();
}

/** @param {typeof page} next */
function show(next) {
  if (page instanceof FightPage) page.close();
  closeDialog();
  page = next;
}

function signInPage() {
  const advice = [
    h("h2", null, "This page opens from a link"),
    refusal(signingIn.failure),
    h("p", null, "The GM’s link is printed by ", h("code", null, "affray serve"), "."),
    h("p", null, "Players get theirs from the GM, as a link or a QR code."),
  ];
  const content = signingIn.busy
    ? h("p.quiet", { role: "status" }, "Waiting for the server…")
    : h("section.panel.padded", null, advice);
  return [topBar({ title: "Affray" }), h("main.lone", null, content)];
}

addEventListener("hashchange", navigate);
navigate();
mount(/** @type {Element} */ (document.getElementById("page")), () => [
  page ? h("div.page", { key: page.key }, page.view()) : signInPage(),
  dialog(),
]);
