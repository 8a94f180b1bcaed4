import type { Catalogue, Rules } from "../engine/protocol";
import type { Desk, NamedRules, View } from "../state/state";

/** What each view is given. */
export interface ViewProps {
  catalogue: Catalogue;
  rules: Rules;
  desk: Desk;
  /** Changes the desk, and may go to another view. */
  change: (change: Partial<Desk>, view?: View) => void;
  setRules: (rules: NamedRules) => void;
}
