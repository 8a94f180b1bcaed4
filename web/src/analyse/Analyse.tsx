import { useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Legend } from "../board/Legend";
import { useAnswer } from "../engine/hooks";
import { players, quick } from "../engine/lane";
import { goTo, redo, undo } from "../state/state";
import { Choose } from "../ui/fields";
import { Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";
import { Answers } from "./Answers";
import { Moves } from "./Moves";
import { Prior } from "./Prior";
import { ShotsText } from "./ShotsText";
import { Summary } from "./Summary";
import { useKeys } from "./useKeys";
import { useMarking } from "./useMarking";
import { useOdds } from "./useOdds";

/** What the heat map shows, unless it is the index of a kind of ship. */
const [ALL, HEADS] = ["all", "heads"];

export function Analyse(props: ViewProps) {
  const { catalogue, rules, desk, change } = props;
  const [shown, setShown] = useState(ALL);
  const [picked, pick] = useState<number | null>(null);
  const setting = { rules: rules.source, shots: desk.shots, prior: desk.prior?.text };
  const position = useAnswer(quick, { ask: "position", ...setting });
  const due = position.value?.due ?? 0;
  const best = useOdds(
    position.error ? null : setting,
    shown === ALL || shown === HEADS ? null : Number(shown),
  );
  const advice = useAnswer(
    players,
    due ? { ask: "advice", ...setting, strategy: desk.adviser, size: due } : null,
  );
  const marking = useMarking(setting, props);
  useLayoutEffect(() => pick(null), [desk.shots, marking.volley.length]);

  const aimed = marking.volley.map(({ cell }) => cell);
  const suggested = advice.value?.cells.filter((cell) => !aimed.includes(cell)) ?? [];
  const cell = picked ?? suggested[0] ?? null;
  const marks = position.latest?.marks.map(
    (mark, cell) => marking.volley.find((it) => it.cell === cell)?.word ?? mark,
  );
  // Old odds stay only for the moment that new ones usually take: see `.stale`.
  const odds = best.odds ?? (best.first.isBusy ? best.first.latest : null);

  const stepBack = () => marking.takeBack() || change(undo(desk));
  const stepOn = () => change(redo(desk));
  useKeys({ u: stepBack, "ctrl+z": stepBack, r: stepOn, "ctrl+y": stepOn, "ctrl+shift+z": stepOn });

  return (
    <div class="split">
      <section aria-label="Analysis board" class={best.odds ? "" : "stale"}>
        <Board
          label="The enemy's waters"
          rules={rules}
          marks={marks}
          chances={shown === HEADS ? odds?.heads : odds?.chances}
          rings={{ suggested, aimed, selected: picked === null ? [] : [picked] }}
          cursor={cell}
          onCursor={pick}
          onPress={pick}
        />
        <Answers
          rules={rules}
          cell={due && !marking.choices.length ? cell : null}
          due={due}
          marking={marking}
        />
        <div class="row">
          <button onClick={stepBack} aria-disabled={!desk.past.length && !aimed.length} aria-keyshortcuts="U">
            Undo
          </button>
          <button onClick={stepOn} aria-disabled={!desk.future.length} aria-keyshortcuts="R">
            Redo
          </button>
          <button onClick={() => change(goTo(desk, ""))} aria-disabled={!desk.shots}>
            New game
          </button>
          <button onClick={() => change({ reviewed: desk.shots }, "Review")} disabled={!desk.shots}>
            Review
          </button>
        </div>
      </section>
      <section aria-label="Odds and advice" class="panel">
        <Status
          work={position}
          doing="Checking the shots"
          advice={`Mend their text below, ${desk.prior ? "choose No habits under Opponent, " : ""}or start a new game.`}
        />
        <Summary
          rules={rules}
          desk={desk}
          position={position.latest}
          best={best}
          advice={advice}
          isOfAll={shown === ALL}
        />
        <Legend of={["suggested", "miss", "hit", "sunk"]} />
        <div class="panel">
          <label>
            Odds of
            <select value={shown} onChange={(event) => setShown(event.currentTarget.value)}>
              <option value={ALL}>any ship</option>
              {rules.hasHeads && <option value={HEADS}>a head</option>}
              {rules.kinds.map((name, kind) => (
                <option key={kind} value={kind}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <Choose
            label="Advice from"
            value={desk.adviser}
            among={catalogue.strategies}
            onChange={(adviser) => change({ adviser })}
          />
        </div>
        <Moves volleys={position.latest?.volleys ?? []} onGo={(shots) => change(goTo(desk, shots))} />
        <ShotsText {...props} position={position.value} isBroken={position.error !== null} />
        <Prior {...props} />
      </section>
    </div>
  );
}
