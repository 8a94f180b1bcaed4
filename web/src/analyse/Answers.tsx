import type { Rules, Word } from "../engine/protocol";
import { Status } from "../ui/Status";
import { cellName, sentence } from "../ui/words";
import { useKeys } from "./useKeys";
import type { Marking } from "./useMarking";

interface Props {
  rules: Rules;
  cell: number | null;
  due: number;
  marking: Marking;
}

/** The buttons and the keys that answer a cell. */
export function Answers({ rules, cell, due, marking }: Props) {
  const words: Word[] = rules.announcesSinkings ? ["miss", "hit", "sunk"] : ["miss", "hit"];
  const answer = (word: Word) => () => cell !== null && marking.mark(cell, word);
  const { choices, volley } = marking;
  useKeys({
    ...Object.fromEntries(words.map((word) => [word.charAt(0), answer(word)])),
    ...Object.fromEntries(
      choices.slice(0, 9).map((choice, index) => [index + 1, () => marking.choose(choice)]),
    ),
    escape: choices.length ? marking.takeBack : undefined,
  });

  return (
    <>
      <div class="row answers" role="group" aria-label="The answer">
        <strong>{cell === null ? "–" : cellName(cell, rules.columns)}</strong>
        {words.map((word) => (
          // A disabled button would lose the focus between two shots.
          <button
            key={word}
            class="primary"
            aria-disabled={cell === null}
            aria-keyshortcuts={word.charAt(0)}
            onClick={answer(word)}
          >
            {sentence(word).slice(0, -1)} <kbd aria-hidden="true">{word.charAt(0).toUpperCase()}</kbd>
          </button>
        ))}
      </div>
      <div aria-live="polite">
        {choices.length > 0 && (
          <div class="row choices" role="group" aria-label="Which was it?">
            <strong>Which?</strong>
            {choices.map((choice, index) => (
              <button key={choice.label} onClick={() => marking.choose(choice)}>
                {choice.label} {index < 9 && <kbd>{index + 1}</kbd>}
              </button>
            ))}
          </div>
        )}
        {due > 1 && (
          <div class="status">
            <span>
              {volley.length} of {due} shots in this volley.
            </span>
            {volley.length > 0 && rules.draft.salvoSize === null && (
              <button onClick={marking.endVolley}>End it here</button>
            )}
          </div>
        )}
      </div>
      <Status work={marking.work} doing="Checking the answer" advice="Nothing has changed." />
    </>
  );
}
