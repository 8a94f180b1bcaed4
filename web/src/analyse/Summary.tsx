import type { Answer } from "../engine/hooks";
import type { Odds, Position, Reply, Rules } from "../engine/protocol";
import type { Desk } from "../state/state";
import { Status } from "../ui/Status";
import { cellName, counted, percent } from "../ui/words";
import type { BestOdds } from "./useOdds";

interface Props {
  rules: Rules;
  desk: Desk;
  position: Position | null;
  best: BestOdds;
  advice: Answer<Reply<"advice">>;
  /** Whether the odds are those of any ship. */
  isOfAll: boolean;
}

/** The shot to fire, and what the odds rest on. */
export function Summary({ rules, desk, position, best, advice, isOfAll }: Props) {
  const { odds } = best;
  const cells = advice.value?.cells ?? [];
  const shots = position?.volleys.flatMap(({ cells }) => cells).length ?? 0;
  const chance = isOfAll && cells.length === 1 ? odds?.chances[cells[0]!] : undefined;
  const last = position?.volleys.at(-1);
  return (
    <>
      <div
        class="summary"
        role="status"
        aria-atomic="true"
        data-shots={odds && advice.value ? desk.shots : undefined}
      >
        {last && <p class="unseen">{last.text}.</p>}
        <h2>
          {position?.due === 0
            ? `Sunk in ${counted(shots, "shot")}`
            : `Fire at ${cells.map((cell) => cellName(cell, rules.columns)).join(", ") || "…"}`}
          {chance !== undefined && (
            <span class="faint">
              {" "}
              {odds?.isExact ? "" : "about "}
              {percent(chance, 1)}% to hit
            </span>
          )}
        </h2>
        <p>{odds ? basis(odds) : "…"}</p>
        {desk.prior && advice.value?.usesPrior === false && (
          <p>{desk.adviser} takes no prior, so only the odds use it.</p>
        )}
      </div>
      <Status work={best.first} doing="Working out the odds" />
      <Status work={best.better} doing="Counting the fleets" advice="The estimate stands." />
      {best.insist && <button onClick={best.insist}>Count exactly, however long it takes</button>}
      <Status work={advice} doing={`Asking ${desk.adviser}`} />
      {!desk.shots && (
        <p class="faint">
          Gunnery studies how to win at Battleship. Each number is the chance of a ship, in percent. Give the
          answer to the ringed cell, or choose another cell first. The advice plans ahead, and so is not
          always the likeliest cell.
        </p>
      )}
    </>
  );
}

export function basis({ isExact, fleets }: Odds): string {
  if (fleets !== null)
    return `Exact odds: ${counted(fleets, "fleet")} ${fleets === "1" ? "remains" : "remain"}.`;
  return isExact ? "Exact odds, with the fleets weighed by the prior." : "These odds are an estimate.";
}
