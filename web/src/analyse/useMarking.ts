import { useLayoutEffect, useState } from "preact/hooks";
import { type Work, useAction } from "../engine/hooks";
import { quick } from "../engine/lane";
import type { Choice, Marked, Setting, Word } from "../engine/protocol";
import { goTo } from "../state/state";
import type { ViewProps } from "../ui/view";

export interface Marking {
  /** The shots of a volley that is not yet whole. */
  volley: Marked[];
  /** What the last answer may have meant, if the engine cannot tell. */
  choices: Choice[];
  work: Work;
  mark: (cell: number, word: Word) => void;
  endVolley: () => void;
  choose: (choice: Choice) => void;
  /** Takes back the question, or else the volley's last shot. It says whether there was either. */
  takeBack: () => boolean;
}

/** Turns a person's answers into the desk's shots. */
export function useMarking(setting: Setting, { desk, change }: ViewProps): Marking {
  const { volley } = desk;
  const [choices, setChoices] = useState<Choice[]>([]);
  const work = useAction(quick);

  function forgetQuestion(): void {
    work.reset();
    setChoices([]);
  }
  useLayoutEffect(forgetQuestion, [desk.shots, JSON.stringify(volley)]);

  function choose(choice: Choice): void {
    setChoices([]);
    change("shots" in choice ? goTo(desk, choice.shots) : { volley: choice.volley });
  }

  async function offer(longer: Marked[], isCutShort: boolean): Promise<void> {
    const choices = await work.run({ ask: "answer", ...setting, volley: longer, isCutShort });
    if (choices?.length === 1) choose(choices[0]!);
    else setChoices(choices ?? []);
  }

  function takeBack(): boolean {
    forgetQuestion();
    if (!choices.length) change({ volley: volley.slice(0, -1) });
    return choices.length + volley.length > 0;
  }

  return {
    volley,
    choices,
    work,
    mark: (cell, word) => void offer([...volley.filter((it) => it.cell !== cell), { cell, word }], false),
    endVolley: () => void offer(volley, true),
    choose,
    takeBack,
  };
}
