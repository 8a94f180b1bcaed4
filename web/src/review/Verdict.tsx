import type { Figure, Review } from "../engine/protocol";
import { counted, sentence } from "../ui/words";

export function signed(shots: number, decimals: number): string {
  const size = Math.abs(shots).toFixed(decimals);
  return Number(size) === 0 ? size : (shots < 0 ? "−" : "+") + size;
}

function plusOrMinus({ error }: Figure): string {
  return error >= 0.05 ? `± ${error.toFixed(1)}` : "";
}

/** A game's length, as the sum of par, skill and luck. */
export function Verdict({ review, prior }: { review: Review; prior: string | undefined }) {
  const { shots, par, adjusted, luck, shotsLeft, caveats } = review;
  const rows = [
    ["admiral2 needs, on average", par.mean.toFixed(1), plusOrMinus(par)],
    ["Skill: shots lost by the choices", signed(adjusted.mean - par.mean, 1), plusOrMinus(adjusted)],
    [`Luck: ${luck > 0 ? "bad" : "good"}, in the answers`, signed(luck, 1), plusOrMinus(adjusted)],
    [shotsLeft ? "If admiral2 plays on" : "The game took", (shots + (shotsLeft?.mean ?? 0)).toFixed(1), ""],
  ];
  return (
    <>
      <h2>{counted(shots, "shot")}: luck against skill</h2>
      <table class="sum">
        <tbody>
          {rows.map(([name, value, error]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{value}</td>
              <td class="faint">{error}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="faint">
        These are estimates from playouts, with their standard errors.{" "}
        {prior && `They expect the opponent of ${prior}. `}
        {caveats.map(sentence).join(" ")}
      </p>
    </>
  );
}
