// Sends one choice's joins in turn. A second try goes on from where the first stopped.

import { ApiError, fightPath, newId } from "affray/api.js";
import { mountFor } from "affray/dialogs/mounts.js";
import { counted } from "affray/text.js";

export class Arrivals {
  /** How many of the commands have been carried out. */
  joined = 0;
  #id = newId();
  /** For each command, the mounts that have joined for it. @type {string[][]} */
  #mounts = [];

  /** @param {import("affray/console/console.js").Console} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /**
   * @param {import("affray/api.js").Writer} write @param {Json[]} commands
   * @param {Json | undefined} mount The creature that each of them rides in on.
   * @param {(text: string) => void} report Told who has joined so far.
   */
  async send(write, commands, mount, report) {
    const path = fightPath(this.panel.fight, "commands");
    for (; this.joined < commands.length; this.joined++) {
      const [command, intent] = [commands[this.joined], `${this.#id} ${this.joined}`];
      if (mount && !this.#mounts[this.joined]) {
        const steed = mountFor(command, mount, this.panel.frame);
        /** @type {{ events: Json[] }} */
        const { events } = await write.command(path, steed, `${intent} mount`);
        this.#mounts[this.joined] = events.flatMap(({ type, who }) =>
          type === "joined" ? who : [],
        );
      }
      const riding = mount ? this.#mounts[this.joined] : command.riding;
      await write.command(path, { ...command, riding }, intent).catch((error) => {
        if (error instanceof ApiError && error.failure.code === "id_reused") this.joined++;
        throw error;
      });
      report(addedText(commands.slice(0, this.joined + 1), mount));
    }
  }
}

/** @param {Json[]} commands @param {Json | undefined} mount */
function addedText(commands, mount) {
  const [{ name, side, hidden }] = commands;
  const added = commands.reduce((sum, { count = 1 }) => sum + count, 0);
  const whom = (added > 1 ? counted(added, "combatant") : name) + (mount ? ", mounted," : "");
  return `Added ${whom} to ${side}${hidden ? ", hidden from the players" : ""}.`;
}
