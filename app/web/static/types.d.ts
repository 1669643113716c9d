// The shapes that the server sends, for tsc. The Python side is in app/web/dashboard/.

type Point = [number, number];
type Altitude = "ground" | "hovering" | "low" | "high";
type Json = Record<string, any>;

interface VNode {
  tag: string;
  props: Json;
  children: Map<string, VNode>;
  text?: string;
  node?: Element | Text;
}
type Child = VNode | string | number | boolean | null | undefined | Child[];

interface Effect {
  name: string;
  /** A spell's name, if it cannot be made from its id. */
  title?: string;
  rounds?: number;
  part?: string;
  modifier?: number;
  detail?: string;
}

/** The optional fields are withheld from those who may not know them. */
interface Combatant {
  who: string;
  name: string;
  letters: string;
  side: string;
  player: boolean;
  alive: boolean;
  health: "unhurt" | "wounded" | "down";
  at: Point | null;
  elevation?: number;
  engaged: string[];
  altitude: Altitude;
  grapple: "free" | "grappling" | "grappled";
  partner: string | null;
  /** His mount. */
  riding?: string | null;
  neutral?: boolean;
  effects: Effect[];
  hidden?: boolean;
  wounds?: number;
  max_wounds?: number;
  initiative?: number | null;
  halves?: number;
  fate?: number;
  insanity?: number;
  fortune_points?: number;
  armour?: Record<string, number>;
  weapons?: { name: string; place: string; shots?: number; jammed?: boolean }[];
  sheet?: Json;
}

interface Question {
  key: string;
  who: string;
  /** Given here, since he may have left the fight. */
  name: string;
  purpose: string;
  die?: number;
  /** What is tested, where the purpose does not say. */
  label?: string;
  target?: number;
  choices?: string[];
  targets?: Record<string, number>;
  also?: Question[];
}

type Place = [who: string, at: Point | null, altitude: Altitude, elevation?: number];
type Mark = [
  kind: string,
  label: string,
  start: Place,
  end: Place,
  template?: Template | null,
  turns?: Point[],
];
type Line = [tone: string, text: string, detail?: string];

interface Frame {
  round: number;
  turn: string | null;
  /** Who would have the turn if this one ended now. */
  next: string | null;
  order: string[];
  /** The stretches of the order that act as one group. */
  groups: string[][];
  /** For the GM: the sides that are still fighting. */
  sides_left?: string[];
  prompt: Question | null;
  ended: boolean;
  map: boolean | null;
  /** The version of the terrain, if there is any. */
  terrain?: string | null;
  sides: string[];
  marks: Mark[];
  combatants: Map<string, Combatant>;
}

interface Step {
  seq: number;
  /** Absent in a snapshot, and in an exported replay. */
  time?: string;
  lines?: Line[];
  scene?: Partial<Frame>;
  cast?: [string, Partial<Combatant> | null][];
  back_to?: number;
  goes_on?: boolean;
  run?: RunSoFar;
}

/** A run of the bot, up to one of its steps. */
interface RunSoFar {
  summary: string[];
  begins?: boolean;
  /** The step is someone's answer, after which the run may go on. */
  answered?: boolean;
}

/** A step with its whole frame. After an undo, `previous` is the moment that it went back to. */
interface Moment {
  seq: number;
  frame: Frame;
  lines: Line[];
  previous: Moment | null;
  undo: boolean;
  goesOn: boolean;
  run?: RunSoFar;
}

interface Series {
  name: string;
  side: string;
  /** The point at which the values begin. */
  first: number;
  values: (number | null)[];
}

interface Summary {
  /** For the GM: the fight that this one branched from. */
  original: string | null;
  totals: Json[];
  wounds: Series[];
}

type Machines = Record<"altitude" | "grapple", { states: string[]; arrows: [string, string][] }>;

interface Spot {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** What the console draws over the map, and its handlers for clicks and drags there. */
interface Overlay {
  actor?: string;
  target?: string;
  rings?: { yards: number; label: string }[];
  pins?: { at: Point; label: string }[];
  onPoint?: (at: Point) => void;
  onDrop?: (who: string, at: Point) => void;
  /** Those who are selected together. */
  chosen?: string[];
  /** Buttons to go beside those that zoom. */
  tools?: Child;
  /** More points for the camera to keep in the picture. */
  inView?: Point[];
  /** Drawn over everything else. */
  draw?: (scene: Scene) => Child;
  /** It may take over a press, which then neither pans, drags a token nor selects. */
  gesture?: (start: Pointer) => Gesture | undefined;
  /** A finger on the map is for the gesture, and does not scroll the page. */
  grabs?: boolean;
  /** Where the mouse is, or null once it has left. */
  onHover?: (pointer: Pointer | null) => void;
  /** Hears first of a press that was no drag, and says whether it has used it up. */
  onTap?: (pointer: Pointer) => boolean;
  /** A line of text over the map. */
  note?: string | null;
  /** The way to the pins is drawn by `draw`. */
  routed?: boolean;
  /** Doors can be pressed. */
  doors?: boolean;
  /** Every feature can be pressed, and the camera holds still. */
  editing?: boolean;
}

type Scene = import("affray/field/battlefield.js").Scene;
type Select = (who: string, shift?: boolean) => void;

interface Pointer {
  spot: Spot;
  /** In yards, unrounded. */
  at: Point;
  /** The token on which the press began. */
  who?: string;
  /** The id of the feature that it is on, and the index of a corner. */
  feature?: string;
  corner?: number;
  shift: boolean;
  touch: boolean;
}

interface Gesture {
  move: (now: Pointer) => void;
  end: (now: Pointer, scene: Scene, dragged: boolean) => void;
  cancel?: () => void;
}

interface Field {
  name: string;
  label: string;
  kind: string;
  help?: string;
  required?: boolean;
  choices?: [value: string, label: string][];
  /** More choices, under headings. */
  groups?: Record<string, [value: string, label: string][]>;
  /** For a tick box that stands for a number. */
  worth?: number;
  default?: string | boolean | string[];
  fields?: Field[];
  map?: boolean;
  keyboard?: string;
  or_self?: boolean;
  gm_only?: boolean;
  excludes?: string[];
  dice?: string[];
  /** Other fields of the command whose refusals are shown at this one. */
  about?: string[];
}

interface Form {
  label: string;
  help: string;
  fields: Field[];
  dice: string[];
  subject: "actor" | "who" | null;
  map: boolean | null;
}

interface Failure {
  code: string;
  message: string;
  rule?: string;
  can_overrule?: boolean;
  field?: string;
}

interface Verdict {
  allowed: boolean;
  error?: Failure;
  cost?: number;
  needs?: { target: number; base: Term; modifiers: Term[] };
  reach?: number;
  range?: [number, number | null];
  spell?: SpellPreview;
  preview?: Preview;
}

interface Template {
  centre: Point;
  radius?: number;
  corners?: Point[];
}

/** See core/magic/preview.py. */
interface SpellPreview {
  name: string;
  summary: string;
  automation: "full" | "partial" | "gm";
  gm?: string;
  casting_number: number | null;
  chance: number;
  dice: number;
  extra_dice?: number;
  modifiers?: Term[];
  ingredient?: number;
  dark_magic?: boolean;
  halves: number;
  most_halves?: number;
  choices?: string[];
  knocks_back?: boolean;
  on_weapon?: boolean;
  dispels?: boolean;
  targeting: string;
  friendly?: boolean;
  range?: number;
  most_targets?: number;
  template?: "small" | "large" | "cone";
  on_caster?: boolean;
  area?: Template;
  caught?: { who: string; partly?: boolean }[];
}

interface Casting {
  /** The latest preview, and the command that it was for. */
  spell: SpellPreview | null;
  previewed: Json;
  /** Every spell, if the GM is choosing one. */
  lores?: Field["groups"];
}

interface Term {
  name: string;
  value: number;
}

interface Button {
  label: string;
  group: "target" | "movement" | "other" | "spell" | "end";
  common: boolean;
  command: Json;
  lead: string[];
  verdict: Verdict;
  warning: string;
}

/** A command that is being filled in. Values are kept as they were typed. */
interface Draft {
  id: string;
  type: string;
  label: string;
  values: Json;
  lead: string[] | null;
  /** The values that it began with. */
  opening: Json;
  dice: Record<string, string>;
  extraDice: string[];
  unfolded?: boolean;
  ruling: Json;
  picking: string | null;
  verdict: Verdict | null;
  /** The verdict on the button that opened it, which knows its reach. */
  offered?: Verdict;
  odds: Json | null;
  /** Set if the form is a spell's own, and not the general one for a cast. */
  casting?: Casting;
}

interface Config {
  forms: Record<string, Form>;
  rulings: string[];
  dice: Record<string, number>;
  machines: Machines;
}

interface ListedFight {
  encounter: string;
  seq: number;
  time: string;
  title: string | null;
  archived: boolean;
  /** Null if its log cannot be read. */
  ended: boolean | null;
  branched_from: string | null;
}

interface Caller {
  audience: "gm" | "table" | "seat";
  seats: string[];
  encounter: string | null;
  addresses: string[];
}
