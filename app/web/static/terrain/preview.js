// Draws and words what `check` found: a path, a line of fire, a leap, and what is in the way.

import { h } from "affray/dom.js";
import { percent, yardsText } from "affray/text.js";

/** @param {Verdict} verdict @param {Scene} scene */
export function drawPreview({ allowed, preview }, { camera, rem }) {
  if (!preview) return null;
  const { path, line, blocked, take_off, cover_at, yards, chance } = preview;
  const spots = (path ?? line ?? []).map((point) => camera.toScreen(point));
  const d = `M${spots.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  /** @param {Point | undefined} at @param {string} kind @param {string} shape */
  const sign = (at, kind, shape) => {
    if (!at) return null;
    const { x, y } = camera.toScreen(at);
    const props = { d: shape, transform: `translate(${x} ${y}) scale(${rem / 15})` };
    return [h("path.halo", props), h("path.sign", { ...props, class: kind })];
  };
  const end = path && spots.at(-1);
  const label = chance === undefined ? yards && yardsText(yards) : percent(chance);
  return h(
    "g.preview.captions",
    { class: !allowed && "refused" },
    spots.length > 1 && [h("path.halo", { d }), h("path.way", { d, class: !path && "fire" })],
    sign(path?.at(-1), "end", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    sign(take_off, "take-off", "M-5 4L0-5 5 4z"),
    sign(cover_at, "cover", "M-6-7H6V1Q6 5 0 8-6 5-6 1z"),
    sign(blocked?.at, "blocked", "M-6-6L6 6M6-6L-6 6"),
    end && label && h("text", { x: end.x, y: end.y + rem * 1.1 }, label),
  );
}

/** @param {Verdict} verdict */
export function previewText({ allowed, needs, preview = {} }) {
  const { yards, cost, line, cover, gap, chance, fall, height } = preview;
  const parts = [
    gap ? `Gap ${yardsText(gap)}` : height ? `Height ${yardsText(height)}` : null,
    !gap && !height && yards && `Path ${yardsText(yards)}`,
    cost && `counts as ${yardsText(cost)}`,
    line && allowed && (cover ? "In cover" : "Clear line"),
    chance === undefined ? needs && `needs ${needs.target}` : `${percent(chance)} to clear it`,
    fall && `a fall of ${yardsText(fall)}`,
  ];
  return parts
    .filter(Boolean)
    .join(" · ")
    .replace(/^./u, (first) => first.toUpperCase());
}
