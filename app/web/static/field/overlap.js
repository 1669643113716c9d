// Keeps tokens and their labels from covering one another.

const FURTHEST_GAPS = 6;

/**
 * Moves each spot that is within `gap` of an earlier one to the nearest free place in the picture.
 * @param {Spot[]} spots Changed in place.
 * @param {number} gap
 * @param {Size} size
 * @param {number} top How much of the top edge to keep clear.
 */
export function spread(spots, gap, { width, height }, top) {
  /** @param {Spot} spot */
  const inside = ({ x, y }) => Math.min(x, y - top, width - x, height - y) > gap / 2;
  spots.forEach((spot, index) => {
    const near = spots
      .slice(0, index)
      .filter((other) => distance(spot, other) < gap * (FURTHEST_GAPS + 1));
    const blocker = near.find((other) => distance(spot, other) < gap);
    const offScreen = spot.x < 0 || spot.y < 0 || spot.x > width || spot.y > height;
    if (!blocker || offScreen) return;
    for (const place of around(spot, Math.atan2(spot.y - blocker.y, spot.x - blocker.x), gap)) {
      if (inside(place) && near.every((other) => distance(place, other) >= gap)) {
        Object.assign(spot, place);
        return;
      }
    }
  });
}

/** @param {Spot} one @param {Spot} other */
export function distance(one, other) {
  return Math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2);
}

/**
 * Places on ever wider rings, those towards `angle` first.
 * @param {Spot} centre
 * @param {number} angle
 * @param {number} gap
 */
function* around({ x, y }, angle, gap) {
  for (let radius = gap / 8; radius < gap * FURTHEST_GAPS; radius += Math.max(gap, radius) / 8) {
    for (let n = 0; n < 24; n++) {
      const turned = angle + ((n % 2 ? 1 : -1) * Math.ceil(n / 2) * Math.PI) / 12;
      yield { x: x + Math.cos(turned) * radius, y: y + Math.sin(turned) * radius };
    }
  }
}

/**
 * Spreads spots along one line, keeping the order and staying between two ends.
 * @param {Spot[]} spots Sorted by x, and changed in place.
 * @param {number} gap @param {number} left @param {number} right
 */
export function spreadAlong(spots, gap, left, right) {
  /** @type {{ count: number, start: number }[]} */
  const runs = [];
  for (const spot of spots) {
    let run = { count: 1, start: spot.x };
    for (let last; (last = runs.at(-1)) && last.start + last.count * gap > run.start; runs.pop()) {
      const count = last.count + run.count;
      const sum = last.start * last.count + (run.start - last.count * gap) * run.count;
      run = { count, start: sum / count };
    }
    runs.push(run);
  }
  runs
    .flatMap(({ count, start }) => Array.from({ length: count }, (_, n) => start + n * gap))
    .forEach((x, n) => {
      spots[n].x = Math.min(Math.max(x, left + n * gap), right - (spots.length - 1 - n) * gap);
    });
}

/** Hands out room for labels: first come, first served. */
export class Labels {
  /** @type {{ x: number, y: number, width: number, height: number }[]} */
  #taken = [];

  /** @param {Size} size @param {number} rem */
  constructor(size, rem) {
    this.size = size;
    this.rem = rem;
  }

  /** @param {Spot} centre @param {number} width @param {number} height */
  reserve({ x, y }, width, height = width) {
    this.#taken.push({ x, y, width, height });
  }

  /** @param {string} text */
  widthOf(text) {
    return [...text].length * 0.43 * this.rem + 4;
  }

  /**
   * The first of these centres where the text is in the clear.
   * @param {string} text
   * @param {Spot[]} centres
   */
  place(text, centres) {
    const [width, height] = [this.widthOf(text), 0.95 * this.rem];
    const free = centres.find(
      ({ x, y }) =>
        Math.abs(x - this.size.width / 2) <= (this.size.width - width) / 2 &&
        Math.abs(y - this.size.height / 2) <= (this.size.height - height) / 2 &&
        this.#taken.every(
          (box) =>
            Math.abs(box.x - x) >= (box.width + width) / 2 ||
            Math.abs(box.y - y) >= (box.height + height) / 2,
        ),
    );
    if (free) this.reserve(free, width, height);
    return free;
  }
}
