// All that the live page adds for terrain: pointing at it in play, and the GM's editor.

import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { TerrainEditor } from "affray/terrain/editor.js";
import { dropTarget, openMapsDialog } from "affray/terrain/maps-dialog.js";
import { Pointing } from "affray/terrain/pointing.js";

export class MapControls {
  /** @param {import("affray/console/console.js").Console} panel @param {Atlas} atlas */
  constructor(panel, atlas) {
    this.panel = panel;
    this.atlas = atlas;
    this.editor = new TerrainEditor(panel);
    this.pointing = new Pointing(panel);
  }

  get #mayEdit() {
    const { gm, frame } = this.panel;
    return gm && frame.map !== false && !frame.ended;
  }

  /** A form that the GM opens meanwhile comes first. */
  get #editing() {
    return this.editor.isOpen && this.#mayEdit && !this.panel.draft;
  }

  /** The editor, if it has the console's place. @param {Moment} moment */
  view(moment) {
    return this.#editing ? this.editor.view(this.atlas.at(moment)) : null;
  }

  /** @param {Moment} moment @returns {Overlay} */
  overlay(moment) {
    const [terrain, { caller }] = [this.atlas.at(moment), this.panel];
    const onclick = () => this.editor.toggle();
    const props = { type: "button", onclick, "aria-pressed": this.#editing };
    const tool = this.#mayEdit && h("button", props, icon("map"), "Map");
    if (this.#editing) return { ...this.editor.overlay(terrain), tools: tool };
    const base = this.panel.overlay();
    const plays = terrain && caller.audience !== "table" && !moment.frame.ended;
    return { ...(plays ? this.pointing.overlay(base, terrain) : base), tools: [tool, base.tools] };
  }

  /** For the element on which a map's file may be dropped. */
  dropHandlers() {
    return this.panel.gm ? dropTarget((file) => openMapsDialog(this.panel, file)) : {};
  }
}
