import { useState } from "preact/hooks";
import { useAction } from "../engine/hooks";
import { patient } from "../engine/lane";
import type { Named, Rules } from "../engine/protocol";
import { Status } from "../ui/Status";

/** The games behind a signature. */
const GAMES = 100;
/** It solves the board first, which only the smallest allow. */
const LEFT_OUT = "optimal";

/** A taste of the harness: each strategy plays the same fleets. */
export function Par({ rules, strategies }: { rules: Rules; strategies: Named[] }) {
  const [means, setMeans] = useState<[name: string, shots: number][]>([]);
  const playing = useAction(patient);

  async function play(): Promise<void> {
    setMeans([]);
    for (const { name } of strategies.filter(({ name }) => name !== LEFT_OUT)) {
      const total = await playing.run({ ask: "signature", rules: rules.source, strategy: name });
      if (total === null) return;
      setMeans((means) => [...means, [name, total / GAMES]]);
    }
  }

  return (
    <section aria-label="The strategies" class="panel">
      <h3>How many shots does it take?</h3>
      <button onClick={() => void play()}>Play {GAMES} games with each strategy</button>
      <Status work={playing} doing="Playing" />
      {means.length > 0 && (
        <table class="means">
          <caption class="faint">
            Estimates, each good to about a shot. The command plays a million games.
          </caption>
          <tbody>
            {means.map(([name, shots]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{shots.toFixed(1)}</td>
                <td class="bar" style={{ "--share": shots / (rules.rows * rules.columns) }} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
