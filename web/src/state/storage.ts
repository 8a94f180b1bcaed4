import * as v from "valibot";
import { State, newDesk, withRules } from "./state";

const KEY = "gunnery";
const DAMAGED_KEY = "gunnery-damaged";

/** The stored state, or a new one and why. */
export function load(): { state: State; notice: string | null } {
  const state: State = { view: "Analyse", desks: [newDesk({ source: "classic", name: "classic" })] };
  let stored: string | null = null;
  try {
    stored = localStorage.getItem(KEY);
    return { state: stored === null ? state : v.parse(State, JSON.parse(stored)), notice: null };
  } catch {
    if (stored === null) return { state, notice: null };
    const kept = store(DAMAGED_KEY, stored)
      ? ` It is kept in the browser's storage as "${DAMAGED_KEY}".`
      : "";
    return { state, notice: `The saved state is damaged, so the page starts afresh.${kept}` };
  }
}

/** States that came from another tab. To save them would start an endless exchange. */
const borrowed = new WeakSet<State>();

/** Says whether the browser took it. */
export function save(state: State): boolean {
  return borrowed.has(state) || store(KEY, JSON.stringify(state));
}

/** Takes in the work of other tabs, so that this one never saves over it. Each keeps its own view and rules. */
export function followOtherTabs(setState: (change: (own: State) => State) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key !== KEY) return;
    const { state, notice } = load();
    if (notice) return;
    setState(({ view, desks: [{ rules, name }] }) => {
      const joined = withRules({ ...state, view }, { source: rules, name });
      borrowed.add(joined);
      return joined;
    });
  });
}

function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
