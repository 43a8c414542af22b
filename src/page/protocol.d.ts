// What the page and the library say to each other, in JSON. `src/explore` is the other end.

/** The moves to a node as programs write them, with null for a null move. */
export type Line = (string | null)[];
export type Role = "max" | "min" | "chance" | "end";

export interface Rules {
  game: string;
  graph: string | null;
  position: string;
  solve: string | null;
}

export interface Setup {
  rules: Rules;
  moves: string;
  strategy: string | null;
  page: string;
}

export type Fields = Partial<Record<"depth" | "nodes" | "time" | "simulations" | "lines" | "seed", string>>;

export interface SearchOrder {
  setup: Setup;
  strategy: string;
  fields: Fields;
  level: number | null;
}

/** Each question's contents, and its answer. */
export interface Questions {
  hello: [null, Greeting];
  describe: [Setup, Description];
  open: [{ setup: Setup; lines: Line[] }, { nodes: OpenedNode[]; counters: Counters }];
  inspect: [{ setup: Setup; line: Line; seed: number }, Inspected];
  search: [SearchOrder, number];
  poll: [number, News];
  stop: [number, News];
}

export interface Greeting {
  games: string[];
  game: string | null;
  position: string | null;
  moves: string;
  strategies: string[];
  fields: Fields;
}

export interface Description {
  seats: string[];
  seat: number;
  fixed_viewer: number | null;
  root_label: string;
  suits_alpha_beta: boolean;
  history: { text: string; label: string; seat: number | null }[];
  strategies: Offer[];
  specs: string[];
  usual: Record<"strategy" | "rival" | "opponent", string>;
  usual_depth: number;
  solved: number | null;
  unreachable: string[];
}

export interface Offer {
  name: string;
  summary: string;
  keys: Key[];
}

export interface Key {
  name: string;
  usual: string;
  choices: string[];
  range: [string, string] | null;
}

export interface Truth {
  result: "win" | "draw" | "loss";
  text: string;
  is_best: boolean;
}

export interface ListedMove {
  text: string;
  label: string;
  truth: Truth | null;
}

export interface OpenedNode {
  value: string;
  role: Role;
  seat: number;
  moves: ListedMove[];
}

export type Counters = Record<"generated" | "hashed" | "evaluated" | "reused", number>;

export interface Inspected {
  node: OpenedNode;
  portrait: Portrait;
  cells: number[][];
  roll: string | null;
  counters: Counters;
}

export interface Portrait {
  board: Board | null;
  text: string;
  last: number[];
  hash: string;
  status: string;
  seats: string[];
  criteria: [name: string, weight: number, value: number][];
}

export interface Board {
  style: "chequered" | "discs" | "marks" | "columns" | "hexagons" | "pits" | "heaps" | "tiles" | "points";
  rows: number;
  columns: number;
  pieces: [cell: number, owner: number | null, text: string][];
  lines: [number, number][];
}

export interface News {
  told: Instalment;
  reports: Report[];
  is_over: boolean;
}

export interface Instalment {
  nodes: { parent: number; text: string | null; label: string; role: Role }[];
  moves: [place: number, moves: ListedMove[]][];
  folded: number[];
  steps: Step[];
  visits: number;
  has_more: boolean;
}

export interface Step {
  kind: string;
  node: number;
  text: string;
  changes: [place: number, state: string, value: string, note: string][];
  /** An earlier step, if the nodes are to look as they did then. */
  recalls: number | null;
  counts: Record<"visits" | "evaluated" | "reused" | "cutoffs" | "hits", number>;
}

export interface Report {
  depth: number;
  nodes: number;
  simulations: number;
  seconds: number;
  lines: { score: string; moves: string[]; text: string; visits: number | null }[];
}

/** What `plytree tree --out FILE.html` holds. `src/lab/picture` writes it. */
export interface Contents {
  traces: Trace[];
  made_by: string;
}

export interface Trace {
  title: string;
  omitted: string;
  figures: Figure[];
  name: string;
  pass: number | null;
}

export interface Figure {
  label: string;
  kind: string;
  score: string;
  note: string;
  best: boolean;
  step: number;
  visits: number;
  role: Role | null;
  portrait: Portrait | null;
  children: number[];
  hidden: number;
}
