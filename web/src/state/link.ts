// A position as the fragment of an address: #size=17&rules=classic&shots=E5%3Dmiss

import { quick } from "../engine/lane";
import { type Desk, PEOPLE, type State, goTo, withDesk, withRules } from "./state";

const KEYS = ["size", "rules", "shots", "prior"];

/** The size comes first, since a link that is cut short may still be a legal position. */
export function linkTo({ rules, shots, prior }: Desk): string {
  const people = prior?.text === PEOPLE.text ? PEOPLE.text : "";
  const size = String(rules.length + shots.length + people.length);
  const fields = new URLSearchParams({ size, rules, shots, ...(people && { prior: people }) });
  return `${location.href.split("#")[0]}#${fields.toString().replaceAll("+", "%20")}`;
}

/** What a link does to the state. It throws if the link is damaged. */
export async function follow(fragment: string): Promise<(state: State) => State> {
  // A + joins a volley, and is no space.
  const fields = new URLSearchParams(fragment.replaceAll("+", "%2B"));
  const [size, rules = "", shots = "", prior = ""] = KEYS.map((key) => fields.get(key) ?? undefined);
  if (size !== undefined && Number(size) !== rules.length + shots.length + prior.length) {
    throw new Error("part of it is missing or changed");
  }
  if ([...fields.keys()].some((key) => !KEYS.includes(key)) || !["", PEOPLE.text].includes(prior)) {
    throw new Error("it has a part that is not rules, shots or prior=people");
  }
  if (new Set(fields.keys()).size < fields.size) throw new Error("it has a part twice");
  const { source, name } = await quick.ask({ ask: "rules", rules: rules || "classic" });
  const position = await quick.ask({ ask: "position", rules: source, shots });
  return (before) => {
    const state = withRules({ ...before, view: "Analyse" }, { source, name });
    return withDesk(state, { ...goTo(state.desks[0], position.shots), prior: prior ? PEOPLE : null });
  };
}
