import type { Volley } from "../engine/protocol";

/** The game so far. Choosing a volley goes back to just after it. */
export function Moves({ volleys, onGo }: { volleys: Volley[]; onGo: (shots: string) => void }) {
  if (!volleys.length) return null;
  const texts = volleys.map(({ text }) => text);
  return (
    <details open>
      <summary>The game so far</summary>
      <ol class="moves">
        {texts.map((text, index) => (
          <li key={index}>
            <button title="Go back to here" onClick={() => onGo(texts.slice(0, index + 1).join(","))}>
              {text}
            </button>
          </li>
        ))}
      </ol>
    </details>
  );
}
