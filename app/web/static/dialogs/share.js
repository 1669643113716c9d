// Links and QR codes for the table's screen and for players' phones.

import { AsyncTask, ask, get, optional, withQuery } from "affray/api.js";
import { openDialog } from "affray/dialogs/dialog.js";
import { h } from "affray/dom.js";
import { inTurnOrder } from "affray/history.js";
import { linkTo } from "affray/url.js";
import { Confirmation, button, progress } from "affray/widgets.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {import("affray/console/console.js").Console} panel */
export function openShareDialog({ fight, frame, caller }) {
  const task = new AsyncTask();
  const revoking = new Confirmation();
  const here = new URL(".", location.href).href;
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const bases = [
    ...new Set([...(local ? [] : [here]), ...caller.addresses.map((url) => `${url}/`)]),
  ];
  /** @type {Json[]} */
  let given = [];
  /** @type {{ id: string, label: string, token: string, url: string, image: string } | null} */
  let shown = null;

  const list = async () => (given = await get(withQuery("api/tokens", { encounter: fight })));
  /** @param {Json} grant @param {string} base */
  const show = async ({ id, label, token }, base = bases[0] ?? here) => {
    const url = base + linkTo({ token });
    shown = { id, label, token, url, ...(await ask("dashboard/qr", { url })) };
  };
  /** @param {string} label @param {string[]} seats */
  const invite = (label, seats) =>
    button(label, () =>
      task.run(async (write) => {
        await show(await write.post("api/tokens", { encounter: fight, seats, label }));
        await list();
      }),
    );
  /** @param {string} id */
  const revoke = (id) =>
    task.run(async (write) => {
      await write.remove(`api/tokens/${id}`);
      if (shown?.id === id) shown = null;
      await list();
    });
  const otherAddresses = () =>
    bases
      .filter((base) => !shown?.url.startsWith(base))
      .map((base) =>
        button(`Use ${new URL(base).host}`, () => task.run(() => show({ ...shown }, base))),
      );

  const players = inTurnOrder(frame).filter(({ player }) => player);
  openDialog("Screens and phones", () => [
    h(
      "p",
      null,
      "The table’s screen only watches. A phone acts and answers for its own character. Neither sees your secrets.",
    ),
    h(
      "div.row",
      null,
      invite("The table", []),
      players.map(({ who, name }) => invite(name, [who])),
    ),
    progress(task),
    shown && invitation(shown, otherAddresses()),
    bases.length
      ? h("p.quiet", null, "Devices must be on the same network as this computer.")
      : unreachable(),
    given.length > 0 && handedOut(given, shown?.id, revoking, revoke),
  ]);
  return optional(list());
}

/** @param {{ label: string, url: string, image: string }} link @param {Child} more */
function invitation({ label, url, image }, more) {
  const onfocus = (/** @type {Json} */ event) => event.target.select();
  return h(
    "div.invitation",
    null,
    h("img", { src: image, alt: `QR code for ${label}` }),
    h(
      "div",
      null,
      h(
        "label.field",
        null,
        `Link for ${label}`,
        h("input", { readonly: true, value: url, onfocus }),
      ),
      h(
        "div.row",
        null,
        h("a.button", { href: url, target: "_blank", rel: "noopener" }, "Open in a new window"),
        more,
      ),
    ),
  );
}

function unreachable() {
  return h(
    "p.advice",
    null,
    "These links work on this computer only. For phones on your home network, stop Affray and start it with ",
    h("code", null, "affray serve --host 0.0.0.0"),
    ". The fight will be as you left it.",
  );
}

/**
 * @param {Json[]} given
 * @param {string | undefined} shown The id of the one whose code is on the screen.
 * @param {Confirmation} revoking
 * @param {(id: string) => unknown} revoke
 */
function handedOut(given, shown, revoking, revoke) {
  const rows = given.map(({ id, label, seats, time }) => {
    const name = label || seats.join(", ") || "The table";
    const made = `made ${WHEN.format(new Date(time))}`;
    const row = (/** @type {() => void} */ ask) => [
      h("span", null, name, " ", h("small", null, made, id === shown && ", shown above")),
      button("Revoke", ask, { class: "plain", "aria-label": `Revoke the link for ${name}` }),
    ];
    const question = `Revoke the link for ${name}, ${made}? Its screens stop at once.`;
    const asked = { question, yes: "Revoke for good", destroy: () => revoke(id) };
    return h("li", { key: id }, revoking.view(id, row, asked));
  });
  return [h("h3", null, "Handed out"), h("ul.listing", null, rows)];
}
