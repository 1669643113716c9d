// The GM's fights, searched and paged by the server.

import { AsyncTask, ApiError, request, withQuery } from "affray/api.js";
import { h, redraw } from "affray/dom.js";
import { icon, iconButton } from "affray/icons.js";
import { openTidyDialog } from "affray/lobby/tidying.js";
import { counted } from "affray/text.js";
import { linkTo } from "affray/url.js";
import { button, progress, refusal, searchBox } from "affray/widgets.js";

const PAGE = 10;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class FightList {
  /** @type {{ fights: ListedFight[], total: number, offset: number } | null} */
  #page = null;
  #search = "";
  #archived = false;
  /** Whether there is any fight at all, archived or not. */
  #any = false;
  /** @type {Failure | null} */
  #failure = null;
  /** Numbers the requests, since their answers may overtake one another. */
  #asked = 0;
  #demo = new AsyncTask();

  async shown(offset = this.#page?.offset ?? 0) {
    const asked = ++this.#asked;
    const search = this.#search.trim();
    // A search looks in the archive too, where a fight would otherwise seem lost.
    const archived = search && !this.#archived ? undefined : this.#archived;
    try {
      let page = await fetchPage({ search, archived, offset });
      if (offset && !page.fights.length) page = await fetchPage({ search, archived, offset: 0 });
      const any = page.total > 0 || (await fetchPage({ offset: 0, limit: 0 })).total > 0;
      if (asked === this.#asked) [this.#page, this.#any, this.#failure] = [page, any, null];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (asked === this.#asked) this.#failure = error.failure;
    }
    redraw();
  }

  view() {
    const demo = () =>
      this.#demo.run(async (write) => {
        location.hash = linkTo({ fight: (await write.post("api/demo")).encounter, at: 0 });
      });
    const look = { class: this.#any ? "plain" : "primary" };
    return [
      this.#page && (this.#any ? [this.#filters(), this.#list(this.#page)] : welcome()),
      refusal(this.#failure),
      progress(this.#demo),
      this.#page && h("div.row", null, button("Watch the demo fight", demo, look)),
    ];
  }

  #filters() {
    const search = (/** @type {string} */ words) => {
      this.#search = words;
      return this.shown(0);
    };
    const oninput = () => {
      this.#archived = !this.#archived;
      return this.shown(0);
    };
    const box = h("input", { type: "checkbox", checked: this.#archived, oninput });
    return h(
      "div.fight-search",
      null,
      searchBox("Find by name", this.#search, search),
      h("label.check", null, box, "Archived"),
    );
  }

  /** @param {{ fights: ListedFight[], total: number, offset: number }} page */
  #list({ fights, total, offset }) {
    if (!total) return h("p.quiet", { role: "status" }, this.#whyEmpty());
    const end = offset + fights.length;
    const rows = fights.map((fight) => row(fight, () => this.shown()));
    return [
      h("ul.fights", null, rows),
      total > PAGE &&
        h(
          "nav.pager",
          { "aria-label": "Pages" },
          iconButton("back", "Newer", () => this.shown(offset - PAGE), { disabled: !offset }),
          h("span.quiet", { role: "status" }, `${offset + 1} to ${end} of ${total}`),
          iconButton("forward", "Older", () => this.shown(end), { disabled: end >= total }),
        ),
    ];
  }

  #whyEmpty() {
    if (this.#search.trim()) return "No fight has that in its name or title.";
    return this.#archived ? "No fight is archived." : "All your fights are archived.";
  }
}

/** @param {Json & { offset: number }} query */
async function fetchPage(query) {
  const found = await request(
    withQuery("api/encounters", { order: "latest", limit: PAGE, ...query }),
  );
  const total = Number(found.headers.get("X-Total-Count"));
  return { fights: await found.json(), total, offset: query.offset };
}

/** @param {ListedFight} fight @param {() => unknown} changed */
function row(fight, changed) {
  const { encounter, title, seq, time, ended, archived, branched_from } = fight;
  const facts = [title && encounter, WHEN.format(new Date(time)), counted(seq, "command")];
  const tags = [ended && "ended", ended === null && "cannot be read", archived && "archived"];
  const tidy = () => openTidyDialog(fight, changed);
  return h(
    "li",
    { key: encounter },
    h(
      "a",
      { href: linkTo({ fight: encounter }) },
      h(
        "span.row",
        null,
        h("b", null, title ?? encounter),
        tags.map((tag) => tag && [" ", h("span.tag", null, tag)]),
      ),
      " ",
      h("small", null, facts.filter(Boolean).join(" · ")),
      branched_from && h("small", null, icon("branch"), ` A branch of ${branched_from}`),
    ),
    iconButton("menu", `Tidy ${title ?? encounter}`, tidy, { class: "plain" }),
  );
}

function welcome() {
  return [
    h("h2.large", null, "No blood spilt yet"),
    h(
      "p.lede",
      null,
      "Affray runs the fights of Warhammer Fantasy Roleplay, second edition. It keeps the order, " +
        "does the sums, and remembers every die.",
    ),
    h(
      "p",
      null,
      "The demo is three rounds on the rooftops: a leap, a grapple and a duel in the air.",
    ),
  ];
}
