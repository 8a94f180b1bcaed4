// What the page may ask, and what it is told. `web/engine` answers. A cell is its index, row by row.

import type { Draft, Marked } from "../state/state";

export type { Draft, Marked };
export type Mark = "open" | "island" | "miss" | "hit" | "sunk" | "wreck";
export type Word = "miss" | "hit" | "sunk";
export type Effort = "quick" | "patient" | "unlimited";

export interface Named {
  name: string;
  about: string;
}

export interface Catalogue {
  presets: string[];
  strategies: Named[];
  placements: Named[];
  touching: Named[];
  answers: Named[];
  turns: Named[];
}

export interface Form {
  rows: number;
  columns: number;
  cells: { row: number; column: number; isHead: boolean }[];
}

export interface Rules {
  name: string;
  /** What a request gives as its `rules`. */
  source: string;
  file: { name: string; text: string; isNeeded: boolean };
  command: string;
  rows: number;
  columns: number;
  blocked: number[];
  ships: { name: string; kind: number; forms: Form[] }[];
  kinds: string[];
  announcesSinkings: boolean;
  hasHeads: boolean;
  about: string;
  draft: Draft;
}

export interface DraftShip {
  name: string;
  /** Rows of `X`, `H` and `.`. */
  drawing: string[];
}

export interface Volley {
  text: string;
  cells: number[];
}

export interface Position {
  shots: string;
  volleys: Volley[];
  marks: Mark[];
  /** The shots in the next volley, or 0 once the fleet is sunk. */
  due: number;
  command: string;
}

export interface Odds {
  chances: number[];
  heads: number[];
  isExact: boolean;
  fleets: string | null;
}

export type Choice = { label: string } & ({ shots: string } | { volley: Marked[] });

export interface Ship {
  form: number;
  row: number;
  column: number;
}

export interface Opponent {
  strategy: string;
  placement: string;
  learns: boolean;
  seed: number;
}

export type Move = { fleet: string } | { cells: number[] };

export interface Attack {
  shots: string;
  count: number;
  marks: Mark[];
  latest: Volley[];
  target: Ship[] | null;
}

export interface Duel {
  own: Attack;
  rival: Attack;
  due: number;
  result: "won" | "lost" | "drawn" | null;
  game: number;
  score: { wins: number; losses: number; draws: number };
}

export interface Figure {
  mean: number;
  error: number;
}

export interface Step extends Volley {
  shot: number;
  best: number[];
  chance: number;
  lost: Figure;
  isMistake: boolean;
}

export interface Review {
  steps: Step[];
  shots: number;
  par: Figure;
  adjusted: Figure;
  luck: number;
  shotsLeft: Figure | null;
  caveats: string[];
  command: string;
}

/** For each question, what it takes and what it gives. */
interface Questions {
  catalogue: [object, Catalogue];
  rules: [object, Rules];
  rulesFile: [{ name: string; bytes: number[] }, Rules];
  editRules: [{ draft: Draft }, Rules];
  fitPrior: [{ name: string; bytes: number[]; options: string }, Named & { text: string; note: string }];
  position: [object, Position];
  odds: [{ ship: number | null; effort: Effort }, Odds];
  advice: [{ strategy: string; size: number }, { cells: number[]; usesPrior: boolean }];
  answer: [{ volley: Marked[]; isCutShort: boolean }, Choice[]];
  hide: [{ placement: string; seed: number }, Ship[]];
  arrange: [{ ships: Ship[] }, { fleet: string | null; problem: string | null; faulty: number[] }];
  duel: [{ opponent: Opponent; moves: Move[] }, Duel];
  review: [object, Review];
  signature: [{ strategy: string }, number];
}

export interface Setting {
  rules: string;
  shots?: string;
  prior?: string;
}

export type Ask = keyof Questions;
export type Request<A extends Ask> = { ask: A } & Setting & Questions[A][0];
export type Reply<A extends Ask> = Questions[A][1];

export interface Progress {
  stage: string;
  /** From 0 to 1. */
  done: number;
}

/** What a worker sends. After `isBroken` it must be replaced. */
export type Message = { progress: Progress } | { value: unknown } | { error: string; isBroken?: true };
