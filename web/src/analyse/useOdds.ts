import { useState } from "preact/hooks";
import { type Answer, useAnswer } from "../engine/hooks";
import { patient, quick } from "../engine/lane";
import type { Odds, Setting } from "../engine/protocol";

export interface BestOdds {
  odds: Odds | null;
  /** The work for the first odds, and then that for better ones. */
  first: Answer<Odds>;
  better: Answer<Odds>;
  /** Counts however long it takes, if only that is left to try. */
  insist: (() => void) | null;
}

/** The quick odds, until patience has given better ones. */
export function useOdds(setting: Setting | null, ship: number | null): BestOdds {
  const [insisted, setInsisted] = useState("");
  const key = JSON.stringify(setting);
  const first = useAnswer(quick, setting && { ask: "odds", ...setting, ship, effort: "quick" });
  const mayImprove = setting && first.value?.isExact === false && ship === null;
  const effort = insisted === key ? "unlimited" : "patient";
  const better = useAnswer(patient, mayImprove ? { ask: "odds", ...setting, ship, effort } : null);
  const insist = better.value?.isExact === false ? () => setInsisted(key) : null;
  return { odds: better.value ?? first.value, first, better, insist };
}
