// The GM's panel for drawing terrain. While it is open, it takes the console's place.

import { AsyncTask, fightPath, newId } from "affray/api.js";
import { control } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { openMapsDialog } from "affray/terrain/maps-dialog.js";
import { Sketch } from "affray/terrain/sketch.js";
import { ADVICE, FIELDS, newTools } from "affray/terrain/tools.js";
import { titled } from "affray/text.js";
import { button, progress } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */
/** @import { Tool } from "affray/terrain/tools.js" */

export class TerrainEditor {
  isOpen = false;
  #tools = newTools();
  #task = new AsyncTask();
  /** Strokes are sent in turn, so that a quick hand loses none. */
  #queue = Promise.resolve();
  /** Drawn, and not yet stored. @type {Feature[]} */
  #unsent = [];
  /** @type {string | undefined} */
  #selected;
  /** The selected feature's form. @type {{ of: Feature, values: Json } | null} */
  #form = null;
  #sketch = new Sketch({
    add: (feature) => this.#send({ type: "add_terrain", features: [feature] }),
    change: (feature) => this.#send({ type: "change_terrain", features: [feature] }),
  });

  /** @param {Console} panel */
  constructor(panel) {
    this.panel = panel;
  }

  toggle() {
    this.isOpen = !this.isOpen;
    this.#take(null);
    this.panel.cancel();
  }

  /** @param {Tool | null} tool */
  #take(tool) {
    this.#sketch.take(tool);
    [this.#selected, this.#task.failure] = [undefined, null];
  }

  /** @param {Json} command */
  #send(command) {
    const { features = [] } = command;
    const path = fightPath(this.panel.fight, "commands");
    this.#unsent = [...this.#unsent, ...features];
    this.#queue = this.#queue.then(() =>
      this.#task.run(async (write) => {
        try {
          await write.command(path, command, newId());
        } finally {
          this.#unsent = this.#unsent.filter((one) => !features.includes(one));
        }
      }),
    );
  }

  /** @param {Terrain | null} terrain */
  #selectedIn(terrain) {
    return terrain?.features.find(({ id }) => id === this.#selected);
  }

  /** @param {Terrain | null} terrain @returns {Overlay} */
  overlay(terrain) {
    const [sketch, selected] = [this.#sketch, this.#selectedIn(terrain)];
    sketch.features = terrain?.features ?? [];
    return {
      editing: true,
      grabs: sketch.tool !== null,
      onDrop: sketch.tool ? undefined : (who, at) => this.#send({ type: "set_position", who, at }),
      gesture: (start) => sketch.gesture(start, selected),
      draw: (scene) => sketch.draw(scene, selected, this.#unsent),
      onHover: (pointer) => sketch.hover(pointer),
      onTap: ({ feature }) => {
        [this.#selected, this.#task.failure] = [feature, null];
        return true;
      },
    };
  }

  /** @param {Terrain | null} terrain */
  view(terrain) {
    const [sketch, selected] = [this.#sketch, this.#selectedIn(terrain)];
    const { tool, corners } = sketch;
    const oninput = () => (sketch.snaps = !sketch.snaps);
    const escape = { "aria-keyshortcuts": "Escape" };
    return h(
      "section.console.map-editor.panel.scrolls",
      { key: "editor", "aria-label": "Map editor", "aria-busy": this.#task.busy, tabindex: 0 },
      h(
        "header.row",
        null,
        h("h2", null, "The map"),
        button("Choose a map…", () => openMapsDialog(this.panel)),
        button("Done", () => this.toggle(), { class: "primary", ...(!corners.length && escape) }),
      ),
      h(
        "div.palette",
        { role: "group", "aria-label": "Draw" },
        [null, ...this.#tools].map((one) => this.#toolButton(one)),
      ),
      // It keeps its height, so that on a phone the map does not move under the finger.
      h(
        "div.stack.settings",
        null,
        selected
          ? this.#featureForm(selected)
          : [
              h("p.about", null, ADVICE[tool?.feature.kind ?? "select"]),
              h(
                "div.row",
                null,
                tool?.field && control(tool.field, tool.values),
                h(
                  "label.check",
                  null,
                  h("input", { type: "checkbox", checked: sketch.snaps, oninput }),
                  "Snap to the grid",
                ),
                sketch.canFinish && button("Finish", () => sketch.finish(), { class: "primary" }),
                corners.length > 0 && button("Cancel", () => sketch.take(tool), escape),
              ),
            ],
        progress(this.#task),
      ),
    );
  }

  /** @param {Tool | null} tool */
  #toolButton(tool) {
    const props = { type: "button", "aria-pressed": tool === this.#sketch.tool };
    const onclick = () => this.#take(tool);
    return h(
      "button",
      { ...props, onclick },
      icon(tool?.icon ?? "pointer"),
      tool?.label ?? "Select",
    );
  }

  /** @param {Feature} feature */
  #featureForm(feature) {
    if (this.#form?.of !== feature) this.#form = { of: feature, values: { ...feature } };
    const [{ kind, id, points }, { values }] = [feature, this.#form];
    const onsubmit = () =>
      this.#task.busy ||
      this.#sketch.store.change({ kind, id, points, ...filledIn(FIELDS[kind], values) });
    const remove = () => {
      this.#selected = undefined;
      this.#send({ type: "remove_terrain", ids: [id] });
    };
    return h(
      "form.stack",
      { key: id, onsubmit, "aria-label": "Selected feature" },
      h("p.about", null, h("b", null, titled(id ?? kind)), ". Drag it, or one of its corners."),
      h(
        "div.row",
        null,
        FIELDS[kind].map((field) => control(field, values)),
      ),
      h(
        "div.row",
        null,
        h("button", null, "Change"),
        button("Delete", remove, { class: "danger", "aria-keyshortcuts": "Delete" }),
      ),
    );
  }
}
