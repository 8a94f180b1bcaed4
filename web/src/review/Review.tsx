import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import { patient } from "../engine/lane";
import { PEOPLE } from "../state/state";
import { Command } from "../ui/Copy";
import { LongText } from "../ui/fields";
import { Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";
import { Steps } from "./Steps";
import { Verdict } from "./Verdict";

export function Review(props: ViewProps) {
  const { rules, desk, change } = props;
  const [text, setText] = useState(desk.reviewed);
  useLayoutEffect(() => setText(desk.reviewed), [desk.reviewed]);
  const setting = { rules: rules.source, shots: desk.reviewed, prior: desk.prior?.text };
  const review = useAnswer(patient, desk.reviewed ? { ask: "review", ...setting } : null);

  const form = (
    <>
      <LongText
        label="The game's shots and answers"
        hint="E5=miss,C4=hit,C5=sunk:Destroyer"
        value={text}
        onChange={setText}
      />
      <button
        class="primary"
        disabled={!text.trim()}
        onClick={() => (text === desk.reviewed ? review.retry?.() : change({ reviewed: text }))}
      >
        Review the game
      </button>
    </>
  );
  if (!review.value) {
    return (
      <section aria-label="A game to review" class="panel narrow">
        <h2>Review a game</h2>
        <p class="faint">
          Each shot is played out against the choice of admiral2, to tell luck from skill. Paste a game here,
          or come from the Analyse or Play view.
        </p>
        {form}
        <Status work={review} doing="Grading the shots" />
      </section>
    );
  }
  return (
    <Steps key={desk.reviewed} {...props} steps={review.value.steps}>
      <Verdict review={review.value} prior={desk.prior?.name} />
      <details>
        <summary>Another game, and the command</summary>
        {form}
        <Command
          rules={rules}
          command={review.value.command + (desk.prior?.text === PEOPLE.text ? " --prior people" : "")}
        />
      </details>
    </Steps>
  );
}
