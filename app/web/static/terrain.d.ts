// The shapes of terrain, for tsc. The Python side is in events/terrain.py and core/preview.py.

interface Feature {
  kind: "wall" | "door" | "area";
  id?: string;
  points: Point[];
  height?: number;
  open?: boolean;
  hidden?: boolean;
  elevation?: number;
  stairs?: boolean;
  difficult?: boolean;
  obscuring?: boolean;
}

interface Picture {
  hash: string;
  size: Point;
  /** Its lower left corner. */
  at?: Point;
}

interface Terrain {
  version: string;
  features: Feature[];
  picture: Picture | null;
}

interface TerrainEdit extends Omit<Terrain, "features"> {
  start: number;
  removed: number;
  added: Feature[];
}

/** Where the battlefield gets its terrain: from the server, or from an exported file. */
interface Atlas {
  at(moment: Moment): Terrain | null;
  /** A picture's address, once it is there. */
  image(hash: string): string | undefined;
}

interface Box {
  west: number;
  south: number;
  east: number;
  north: number;
}

interface MapSummary {
  name: string;
  shipped: boolean;
  size: Point;
  picture: Picture | null;
}

interface Preview {
  path?: Point[];
  yards?: number;
  cost?: number;
  blocked?: { kind: string; at: Point };
  line?: [Point, Point];
  cover?: boolean;
  cover_at?: Point;
  gap?: number;
  take_off?: Point;
  run_up?: number;
  chance?: number;
  fall?: number;
  height?: number;
}
