import type { ViewProps } from "../ui/view";
import { Duel } from "./Duel";
import { Setup } from "./Setup";

export function Play(props: ViewProps) {
  return props.desk.isPlacing ? <Setup {...props} /> : <Duel {...props} />;
}
