// Brings a map into the fight: a file, or one that is shipped or kept. It also keeps and removes.

import { AsyncTask, fightPath, get, optional, withQuery } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { closeDialog, openDialog } from "affray/dialogs/dialog.js";
import { h, redraw } from "affray/dom.js";
import { icon, iconButton } from "affray/icons.js";
import { fetchImage } from "affray/terrain/atlas.js";
import { pictureIn, ScaleMarker } from "affray/terrain/scale.js";
import { Confirmation, button, confirmation, fileInput, progress } from "affray/widgets.js";

/** @import { Writer } from "affray/api.js" */
/** @import { Console } from "affray/console/console.js" */

const ACCEPTED = ".dd2vtt,.df2vtt,.uvtt,.json,.png,.jpg,.jpeg,.webp";
/** @type {Field} */
const NAME = { name: "name", label: "Keep this fight’s map as", kind: "text" };

/** @param {Console} panel @param {File} [file] One that was dropped on the page. */
export function openMapsDialog(panel, file) {
  const maps = new MapsDialog(panel);
  const closing = openDialog("Maps", () => maps.view(), { wide: true });
  closing.addEventListener("abort", () => maps.close());
  maps.list();
  if (file) maps.bring(file);
}

/** Handlers for an element that takes a dropped file. @param {(file: File) => unknown} take */
export function dropTarget(take) {
  /** @param {DragEvent} event */
  const ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  /** @param {DragEvent} event */
  const ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return undefined;
    event.preventDefault();
    return take(file);
  };
  return { ondragover, ondrop };
}

class MapsDialog {
  #task = new AsyncTask();
  /** @type {MapSummary[]} */
  #maps = [];
  /** By the picture's hash. @type {Map<string, string | null>} */
  #thumbnails = new Map();
  /** @type {ScaleMarker | null} */
  #marker = null;
  #removing = new Confirmation();
  #values = { name: "" };
  #done = "";
  #closed = false;

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
  }

  async list() {
    this.#maps = (await optional(get("api/maps"))) ?? this.#maps;
    redraw();
    for (const { name, picture } of this.#maps) {
      if (!picture || this.#closed || this.#thumbnails.has(picture.hash)) continue;
      const path = withQuery("api/maps/picture", { name, size: "small" });
      this.#thumbnails.set(picture.hash, await optional(fetchImage(path)));
      redraw();
    }
  }

  close() {
    this.#closed = true;
    for (const url of [...this.#thumbnails.values(), this.#marker?.image.src]) {
      if (url) URL.revokeObjectURL(url);
    }
  }

  /** @param {File} file */
  bring(file) {
    return this.#run(async (write) => {
      const image = await pictureIn(file);
      this.#marker = image && new ScaleMarker(file, image);
      if (!image) await this.#load(write, {}, file);
    });
  }

  /** @param {(write: Writer) => Promise<unknown>} work */
  #run(work) {
    this.#done = "";
    return this.#task.run(work);
  }

  /** @param {Writer} write @param {Json} query @param {File} [file] */
  async #load(write, query, file) {
    await write.upload(fightPath(this.panel.fight, "map", query), file);
    if (!this.#closed) closeDialog();
  }

  view() {
    const props = { "aria-busy": this.#task.busy, ...dropTarget((file) => this.bring(file)) };
    return h("div.stack.maps", props, this.#marker ? this.#scaling(this.#marker) : this.#choice());
  }

  /** @param {ScaleMarker} marker */
  #scaling(marker) {
    const onsubmit = () => this.#run((write) => this.#load(write, marker.query, marker.file));
    const back = () => ([this.#marker, this.#task.failure] = [null, null]);
    return h(
      "form.stack",
      { onsubmit, "aria-label": "The picture’s scale" },
      marker.view(),
      progress(this.#task),
      h("div.row", null, h("button.primary", null, "Load the picture"), button("Back", back)),
    );
  }

  #choice() {
    const input = fileInput((file) => this.bring(file), {
      accept: ACCEPTED,
      "aria-label": "Map file",
    });
    return [
      h(
        "label.drop",
        null,
        h("b", null, "Drop a map here, or choose a file"),
        h(
          "small",
          null,
          "Universal VTT brings its walls and doors. A PNG, JPEG or WebP works too. " +
            "Players see the whole picture.",
        ),
        input,
      ),
      progress(this.#task),
      h(
        "ul.gallery",
        null,
        this.#maps.map((map) => h("li", { key: map.name }, this.#entry(map))),
      ),
      this.panel.frame.terrain && this.#present(),
      confirmation(this.#done),
    ];
  }

  /** @param {MapSummary} map */
  #entry({ name, shipped, size, picture }) {
    const src = this.#thumbnails.get(picture?.hash ?? "");
    const onclick = () => this.#run((write) => this.#load(write, { kept: name }));
    const destroy = () =>
      this.#run(async (write) => {
        await write.remove(withQuery("api/maps", { name }));
        await this.list();
      });
    /** @param {() => void} ask */
    const usual = (ask) => [
      h(
        "button.action",
        { type: "button", onclick },
        h("span.thumbnail", null, src ? h("img", { src, alt: "" }) : icon("map")),
        h("b", null, name),
        " ",
        h("small", null, `${size.map(Math.round).join(" by ")} yards`),
      ),
      !shipped && iconButton("close", `Remove ${name}`, ask),
    ];
    const question = `Remove the kept map “${name}”? Fights that use it do not change.`;
    return this.#removing.view(name, usual, { question, yes: "Remove for good", destroy });
  }

  #present() {
    const { fight: encounter } = this.panel;
    const name = this.#values.name.trim() || encounter;
    const taken = this.#task.failure?.code === "name_taken";
    /** @param {boolean} replace */
    const keep = (replace) =>
      this.#run(async (write) => {
        const kept = await write.upload(withQuery("api/maps", { name, encounter, replace }));
        this.#done = `Kept as ${kept.name}.`;
        await this.list();
      });
    const clear = () =>
      this.#run(async (write) => {
        const command = { type: "add_terrain", clear: true };
        await write.command(fightPath(encounter, "commands"), command, "clear");
        closeDialog();
      });
    return h(
      "form.row.keeping",
      { onsubmit: () => keep(false), oninput: () => (this.#task.failure = null) },
      control(NAME, this.#values),
      h("button", null, "Keep"),
      taken && button(`Replace “${name}”`, () => keep(true), { class: "danger" }),
      button("Clear the battlefield", clear, { title: "Undo brings it back." }),
    );
  }
}
