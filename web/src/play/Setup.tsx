import { useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { useAction, useAnswer } from "../engine/hooks";
import { players, quick } from "../engine/lane";
import type { Opponent, Rules, Ship } from "../engine/protocol";
import { randomSeed } from "../state/state";
import { Check, Choose } from "../ui/fields";
import { Problem, Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";
import { sentence } from "../ui/words";
import { Dock } from "./Dock";

/** Before a game: the person's fleet, and the opponent. */
export function Setup({ catalogue, rules, desk, change }: ViewProps) {
  const [opponent, setOpponent] = useState(desk.opponent);
  const meet = (other: Partial<Opponent>) => setOpponent({ ...opponent, ...other });
  const goesOn = desk.moves.length > 0 && JSON.stringify(opponent) === JSON.stringify(desk.opponent);
  const ships = suits(desk.ships, rules) ? desk.ships : null;
  const hiding = useAction(players);
  const starting = useAction(players);
  const arranged = useAnswer(quick, ships && { ask: "arrange", rules: rules.source, ships });

  async function hide(placement: string): Promise<void> {
    const ships = await hiding.run({ ask: "hide", rules: rules.source, placement, seed: randomSeed() });
    if (ships) change({ ships });
  }

  useLayoutEffect(() => void (ships ?? hide("uniform")), []);

  async function start(fleet: string): Promise<void> {
    const match = goesOn
      ? { opponent, moves: [...desk.moves, { fleet }] }
      : { opponent: { ...opponent, seed: randomSeed() }, moves: [{ fleet }] };
    if (await starting.run({ ask: "duel", rules: rules.source, ...match }))
      change({ ...match, isPlacing: false });
  }

  const fleet = arranged.value?.fleet;
  const problem = arranged.latest?.problem;
  return (
    <div class="split">
      <section aria-label="Your fleet">
        <Board label="Your waters" rules={rules}>
          {ships && (
            <Dock
              rules={rules}
              ships={ships}
              faulty={arranged.latest?.faulty ?? []}
              onChange={(ships) => change({ ships })}
            />
          )}
        </Board>
        <div class="row">
          <button class="primary" disabled={!fleet} onClick={() => fleet && void start(fleet)}>
            Start
          </button>
          <button onClick={() => void hide("robust")}>Hide them well</button>
          <button onClick={() => void hide("uniform")}>Shuffle</button>
        </div>
        <Problem text={problem ? sentence(problem) : null} />
        <Status work={hiding} doing="Hiding the fleet" />
        <Status work={starting} doing="Preparing the opponent" />
      </section>
      <section aria-label="The opponent" class="panel">
        <h2>Place your ships</h2>
        <p class="faint">
          Drag a ship to move it, and tap it to turn it. With a keyboard, tab to a ship: the arrows move it,
          and Enter turns it. Here {rules.about}.
        </p>
        {desk.moves.length > 0 && (
          <div class="status" role="status">
            <span>{goesOn ? "The match goes on." : "With another opponent, Start begins a new match."}</span>
            {goesOn && <button onClick={() => change({ moves: [] })}>New match</button>}
          </div>
        )}
        <Choose
          label="The opponent shoots as"
          value={opponent.strategy}
          among={catalogue.strategies}
          onChange={(strategy) => meet({ strategy })}
        />
        <Choose
          label="The opponent hides as"
          value={opponent.placement}
          among={catalogue.placements}
          onChange={(placement) => meet({ placement })}
        />
        <Check
          label="It may learn your habits from game to game"
          value={opponent.learns}
          onChange={(learns) => meet({ learns })}
        />
      </section>
    </div>
  );
}

/** Stored ships may have been damaged. */
function suits(ships: Ship[] | null, rules: Rules): boolean {
  const fits = ({ form, row, column }: Ship, index: number) =>
    form < rules.ships[index]!.forms.length && row < rules.rows && column < rules.columns;
  return ships?.length === rules.ships.length && ships.every(fits);
}
