// The terrain in an exported replay, where each version is a change to the one before.

import { memo } from "affray/dom.js";

/** @param {TerrainEdit[]} edits @param {Record<string, string>} pictures @returns {Atlas} */
export function packedAtlas(edits, pictures) {
  const unpack = memo((/** @type {string | null | undefined} */ wanted) => {
    /** @type {Feature[]} */
    let features = [];
    for (const { version, picture, start, removed, added } of wanted ? edits : []) {
      features = features.slice(0, start).concat(added, features.slice(start + removed));
      if (version === wanted) return { version, picture, features };
    }
    return null;
  });
  return { at: ({ frame }) => unpack(frame.terrain), image: (hash) => pictures[hash] };
}
