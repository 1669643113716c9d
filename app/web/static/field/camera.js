// From yards to pixels. The camera holds still for as long as everything stays in the picture.

const MOST_REM_PER_YARD = 2.6;
const LEAST_REM_PER_YARD = 0.45;
const MARGIN = { x: 4.6, y: 3.5 };

export class Camera {
  centre = /** @type {Point} */ ([0, 0]);
  /** Pixels per yard. */
  scale = 0;
  size = { width: 0, height: 0 };
  /** The viewer has zoomed or dragged, so it no longer follows the fight. */
  held = false;

  /** @param {Point[]} points @param {Size} size @param {number} rem @param {boolean} exactly */
  follow(points, size, rem, exactly) {
    const resized = size !== this.size;
    this.size = size;
    if (this.held) return;
    const narrow = size.width < 30 * rem;
    const room = [
      Math.max(rem, size.width - 2 * (narrow ? 2.4 : MARGIN.x) * rem),
      Math.max(rem, size.height - 2 * MARGIN.y * rem),
    ];
    const spans = [0, 1].map((axis) => extent(points.map((point) => point[axis])));
    const fits = spans.map(([low, high], axis) => room[axis] / Math.max(high - low, 1));
    const best = Math.min(...fits, MOST_REM_PER_YARD * rem);
    const inView = spans.every((span, axis) =>
      span.every((end) => Math.abs(end - this.centre[axis]) * this.scale <= room[axis] / 2 + 1),
    );
    if (inView && !resized && !exactly && this.scale > best * 0.7) return;
    this.scale = exactly ? best : best * 0.92;
    this.centre = /** @type {Point} */ (spans.map(([low, high]) => (low + high) / 2));
  }

  /**
   * Shows all of a map. It declines, unless `always`, if that would be too small to play on.
   * @param {Box} box @param {Size} size @param {number} rem @param {boolean} always
   */
  showWhole({ west, south, east, north }, size, rem, always) {
    const fits = [(size.width - rem) / (east - west), (size.height - rem) / (north - south)];
    const scale = Math.max(0.001, Math.min(...fits, MOST_REM_PER_YARD * rem));
    if (!always && scale < LEAST_REM_PER_YARD * rem) return false;
    this.size = size;
    if (!this.held) [this.scale, this.centre] = [scale, [(west + east) / 2, (south + north) / 2]];
    return true;
  }

  /** @param {Point} point @returns {Spot} */
  toScreen([x, y]) {
    return {
      x: this.size.width / 2 + (x - this.centre[0]) * this.scale,
      y: this.size.height / 2 - (y - this.centre[1]) * this.scale,
    };
  }

  /** @param {Spot} spot @returns {Point} */
  toYards({ x, y }) {
    return [
      this.centre[0] + (x - this.size.width / 2) / this.scale,
      this.centre[1] - (y - this.size.height / 2) / this.scale,
    ];
  }

  /** @param {number} factor @param {Spot} [about] What is there stays there. */
  zoom(factor, about = this.toScreen(this.centre)) {
    const at = this.toYards(about);
    this.scale = Math.min(200, Math.max(0.001, this.scale * factor));
    const { x, y } = this.toScreen(at);
    this.pan(about.x - x, about.y - y);
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    this.held = true;
    this.centre = [this.centre[0] - dx / this.scale, this.centre[1] + dy / this.scale];
  }

  release() {
    this.held = false;
    this.scale = 0;
  }
}

/** @param {number[]} values */
function extent(values) {
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
}
