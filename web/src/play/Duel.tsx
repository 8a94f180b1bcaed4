import { useState } from "preact/hooks";
import { basis } from "../analyse/Summary";
import { useOdds } from "../analyse/useOdds";
import { Board } from "../board/Board";
import { useAnswer } from "../engine/hooks";
import { players, quick } from "../engine/lane";
import type { Attack, Duel as Game } from "../engine/protocol";
import { randomSeed } from "../state/state";
import { Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";
import { cellName, counted } from "../ui/words";

const HINTER = "admiral2";

/** A game under way, or just over. */
export function Duel({ rules, desk, change }: ViewProps) {
  const { opponent, moves } = desk;
  const [aimed, setAimed] = useState<number[]>([]);
  const [hintedAt, setHintedAt] = useState(-1);
  const duel = useAnswer(players, { ask: "duel", rules: rules.source, opponent, moves });
  const game = duel.latest;
  const due = duel.value?.due ?? 0;
  const hinted =
    game && due && hintedAt === moves.length ? { rules: rules.source, shots: game.own.shots } : null;
  const { odds, first } = useOdds(hinted, null);
  const advice = useAnswer(quick, hinted && { ask: "advice", ...hinted, strategy: HINTER, size: due });
  const newMatch = () =>
    change({ moves: [], isPlacing: true, opponent: { ...opponent, seed: randomSeed() } });

  function fire(cells: number[]): void {
    setAimed([]);
    change({ moves: [...moves, { cells }] });
  }

  function press(cell: number): void {
    if (!due || !["open", "wreck"].includes(game?.own.marks[cell] ?? "")) return;
    if (due === 1) fire([cell]);
    else setAimed(aimed.includes(cell) ? aimed.filter((it) => it !== cell) : [...aimed, cell].slice(-due));
  }

  const status = <Status work={duel} doing="The opponent's move" advice="Start a new match." />;
  if (!game) {
    return (
      <>
        {status}
        {duel.error && <button onClick={newMatch}>New match</button>}
      </>
    );
  }
  const { own, rival, score, result } = game;
  const suggested = advice.value?.cells ?? [];
  return (
    <>
      <div class="summary" role="status" aria-atomic="true">
        <h2>{headline(game, opponent.strategy)}</h2>
        <p>
          {told("You", own)} {told(opponent.strategy, rival)}
        </p>
      </div>
      <div class="split even">
        <section aria-label="Your attack">
          <h3>Their waters</h3>
          <Board
            label="Their waters"
            rules={rules}
            marks={own.marks}
            chances={odds?.chances}
            ships={own.target}
            rings={{ aimed, suggested, latest: latest(own) }}
            onPress={press}
          />
          <div class="row">
            {result ? (
              <>
                <button class="primary" onClick={() => change({ isPlacing: true })}>
                  Next game
                </button>
                <button disabled={!own.shots} onClick={() => change({ reviewed: own.shots }, "Review")}>
                  Review my shots
                </button>
              </>
            ) : (
              <>
                {game.due > 1 && (
                  <button class="primary" disabled={aimed.length !== due} onClick={() => fire(aimed)}>
                    Fire {aimed.length} of {game.due}
                  </button>
                )}
                <button onClick={() => setHintedAt(moves.length)}>Hint</button>
                <button onClick={() => confirm("Give up this game?") && change({ isPlacing: true })}>
                  Resign
                </button>
              </>
            )}
            {(result ?? duel.error) && <button onClick={newMatch}>New match</button>}
          </div>
          <p role="status">
            {odds &&
              advice.value &&
              `${HINTER} would fire at ${suggested.map((cell) => cellName(cell, rules.columns)).join(", ")}. ${basis(odds)}`}
          </p>
          {status}
          <Status work={first} doing="Working out the odds" />
          <Status work={advice} doing={`Asking ${HINTER}`} />
        </section>
        <section aria-label="Their attack">
          <h3>Your waters</h3>
          <Board
            label="Your waters"
            rules={rules}
            marks={rival.marks}
            ships={rival.target}
            rings={{ latest: latest(rival) }}
          />
          <p class="faint">
            Game {game.game} of the match: won {score.wins}, lost {score.losses}
            {score.draws > 0 && `, drawn ${score.draws}`}.
          </p>
        </section>
      </div>
    </>
  );
}

function latest({ latest }: Attack): number[] {
  return latest.flatMap(({ cells }) => cells);
}

function told(who: string, { latest }: Attack): string {
  return latest.length ? `${who}: ${latest.map(({ text }) => text).join(", ")}.` : "";
}

function headline({ result, own, rival, due }: Game, name: string): string {
  if (result === "won") return `You win, with ${counted(own.count, "shot")}`;
  if (result === "lost") return `${name} wins, with ${counted(rival.count, "shot")}`;
  if (result === "drawn") return "A draw: both fleets are sunk";
  return due === 1 ? "Your shot" : `Choose ${due} cells`;
}
