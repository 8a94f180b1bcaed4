// All that survives a reload.

import * as v from "valibot";
import type { Rules } from "../engine/protocol";

const MOST_DESKS = 20;
const MOST_UNDONE = 200;

const Index = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1));

const Prior = v.object({ name: v.string(), about: v.string(), text: v.string() });

const Marked = v.object({
  cell: Index,
  word: v.picklist(["miss", "hit", "sunk"]),
  kind: v.nullish(Index),
});

const Side = v.pipe(Index, v.maxValue(26));

const Draft = v.object({
  preset: v.string(),
  name: v.string(),
  rows: Side,
  columns: Side,
  blocked: v.array(v.tuple([Index, Index])),
  ships: v.array(v.object({ name: v.string(), drawing: v.array(v.string()) })),
  touching: v.string(),
  answers: v.string(),
  turns: v.string(),
  wrecks: v.string(),
  salvoSize: v.nullable(Index),
  flips: v.boolean(),
  equalTurns: v.boolean(),
});

/** The work under one set of rules. */
const Desk = v.object({
  rules: v.string(),
  name: v.string(),
  past: v.array(v.string()),
  shots: v.string(),
  future: v.array(v.string()),
  /** The shots of a volley that is not yet whole. */
  volley: v.array(Marked),
  adviser: v.string(),
  prior: v.nullable(Prior),
  /** The last prior that was learnt, which stays while another is in use. */
  learnt: v.nullable(Prior),
  opponent: v.object({ strategy: v.string(), placement: v.string(), learns: v.boolean(), seed: Index }),
  ships: v.nullable(v.array(v.object({ form: Index, row: Index, column: Index }))),
  moves: v.array(v.union([v.object({ fleet: v.string() }), v.object({ cells: v.array(Index) })])),
  isPlacing: v.boolean(),
  reviewed: v.string(),
  /** Edits of the rules that are not yet in use. */
  draft: v.nullable(Draft),
});

export const VIEWS = ["Analyse", "Play", "Review", "Rules"] as const;

export const State = v.object({
  view: v.picklist(VIEWS),
  /** The open one first. Changing the rules so loses nothing. */
  desks: v.tupleWithRest([Desk], Desk),
});

export type Marked = v.InferOutput<typeof Marked>;
export type Draft = v.InferOutput<typeof Draft>;
export type Desk = v.InferOutput<typeof Desk>;
export type State = v.InferOutput<typeof State>;
export type NamedRules = Pick<Rules, "source" | "name">;
export type View = State["view"];

export const PEOPLE = {
  name: "people",
  about: "hides as people do, and so likes edges and corners",
  text: "people",
};

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0]!;
}

export function newDesk({ source, name }: NamedRules): Desk {
  return {
    rules: source,
    name,
    past: [],
    shots: "",
    future: [],
    volley: [],
    adviser: "admiral2",
    prior: null,
    learnt: null,
    opponent: { strategy: "admiral2", placement: "robust", learns: true, seed: randomSeed() },
    ships: null,
    moves: [],
    isPlacing: true,
    reviewed: "",
    draft: null,
  };
}

export function withRules(state: State, rules: NamedRules): State {
  const open = state.desks.find((desk) => desk.rules === rules.source) ?? newDesk(rules);
  return { ...state, desks: [open, ...state.desks.filter((desk) => desk !== open).slice(0, MOST_DESKS - 1)] };
}

export function withDesk(state: State, change: Partial<Desk>): State {
  const [open, ...others] = state.desks;
  return { ...state, desks: [{ ...open, ...change }, ...others] };
}

/** The change that sets the analysis board, and can be undone. */
export function goTo(desk: Desk, shots: string): Partial<Desk> {
  return shots === desk.shots
    ? { volley: [] }
    : { past: [...desk.past, desk.shots].slice(-MOST_UNDONE), shots, future: [], volley: [] };
}

export function undo({ past, shots, future }: Desk): Partial<Desk> {
  return past.length ? { past: past.slice(0, -1), shots: past.at(-1), future: [shots, ...future] } : {};
}

export function redo({ past, shots, future }: Desk): Partial<Desk> {
  return future.length
    ? { past: [...past, shots], shots: future[0], future: future.slice(1), volley: [] }
    : {};
}
