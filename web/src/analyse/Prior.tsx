import { useState } from "preact/hooks";
import { useAction } from "../engine/hooks";
import { patient } from "../engine/lane";
import { PEOPLE } from "../state/state";
import { LongText, Text } from "../ui/fields";
import { OpenFile } from "../ui/OpenFile";
import { Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";

/** What is known of how the opponent hides. */
export function Prior({ rules, desk: { prior, learnt }, change }: ViewProps) {
  const [boards, setBoards] = useState("");
  const [options, setOptions] = useState("");
  const fitting = useAction(patient);

  async function fit(file: { name: string; bytes: number[] }): Promise<void> {
    const fitted = await fitting.run({ ask: "fitPrior", rules: rules.source, ...file, options });
    if (!fitted) return;
    const learnt = { name: file.name, about: `${fitted.about} (${fitted.note})`, text: fitted.text };
    change({ prior: learnt, learnt });
  }

  const pasted = () => ({ name: "the pasted boards", bytes: [...new TextEncoder().encode(boards)] });
  return (
    <details>
      <summary>Opponent: {prior?.name ?? "any fleet is as likely"}</summary>
      <p role="status">
        {prior
          ? `The opponent ${prior.about}.`
          : "Past boards show an opponent's habits, and sharpen the odds."}
      </p>
      <div class="row">
        <button aria-pressed={!prior} onClick={() => change({ prior: null })}>
          No habits
        </button>
        <button aria-pressed={prior?.text === PEOPLE.text} onClick={() => change({ prior: PEOPLE })}>
          As people hide
        </button>
        {learnt && (
          <button aria-pressed={prior?.text === learnt.text} onClick={() => change({ prior: learnt })}>
            As in {learnt.name}
          </button>
        )}
        <OpenFile label="Open past boards" onOpen={(file) => void fit(file)} />
      </div>
      <LongText
        label="Or paste them, a fleet on each line or drawn"
        hint="A1-A5 C1-F1 J1-J3 J8-J10 A9-A10"
        value={boards}
        onChange={setBoards}
      />
      <Text
        label="How their cells are named, if not as here"
        hint="letters=columns"
        value={options}
        onChange={setOptions}
      />
      <button disabled={!boards.trim()} onClick={() => void fit(pasted())}>
        Learn from these
      </button>
      <Status work={fitting} doing="Learning the habits" />
    </details>
  );
}
