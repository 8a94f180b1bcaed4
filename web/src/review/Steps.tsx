import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { basis } from "../analyse/Summary";
import { useOdds } from "../analyse/useOdds";
import { Board } from "../board/Board";
import { Legend } from "../board/Legend";
import { useAnswer } from "../engine/hooks";
import { quick } from "../engine/lane";
import type { Step } from "../engine/protocol";
import { goTo } from "../state/state";
import type { ViewProps } from "../ui/view";
import { cellName, percent } from "../ui/words";
import { signed } from "./Verdict";

/** The board before each shot, and what the shot lost. */
export function Steps({
  rules,
  desk,
  change,
  steps,
  children,
}: ViewProps & { steps: Step[]; children: ComponentChildren }) {
  const mistakes = steps
    .filter(({ isMistake }) => isMistake)
    .sort((one, other) => other.lost.mean - one.lost.mean);
  const [index, setIndex] = useState(mistakes[0] ? steps.indexOf(mistakes[0]) : 0);
  const step = steps[index]!;
  const shots = steps
    .slice(0, index)
    .map(({ text }) => text)
    .join(",");
  const setting = { rules: rules.source, shots, prior: desk.prior?.text };
  const position = useAnswer(quick, { ask: "position", ...setting });
  const { odds, first } = useOdds(setting, null);
  const names = (cells: number[]) => cells.map((cell) => cellName(cell, rules.columns)).join(", ");
  const tallest = Math.max(1, ...steps.map(({ lost }) => lost.mean));
  const isOwn = step.best.join() === step.cells.join();

  return (
    <div class="split">
      <section aria-label="The game, step by step" class={odds ? "" : "stale"}>
        <Board
          label={`Before shot ${step.shot}`}
          rules={rules}
          marks={position.latest?.marks}
          chances={(odds ?? first.latest)?.chances}
          rings={{ latest: step.cells, suggested: isOwn ? [] : step.best }}
        />
        <div class="losses" aria-hidden="true">
          {steps.map(({ lost, isMistake, text }, at) => (
            <span
              key={at}
              class={`${isMistake ? "mistake" : ""} ${at === index ? "current" : ""}`}
              style={{ "--height": Math.max(0, lost.mean) / tallest }}
              title={`${text}: ${signed(lost.mean, 2)}`}
              onClick={() => setIndex(at)}
            />
          ))}
        </div>
        <label>
          Shots lost at each step
          <input
            type="range"
            min={0}
            max={steps.length - 1}
            value={index}
            aria-valuetext={`Shot ${step.shot}`}
            onInput={(event) => setIndex(event.currentTarget.valueAsNumber)}
          />
        </label>
        <div class="row">
          <button onClick={() => setIndex(Math.max(0, index - 1))}>Back</button>
          <button onClick={() => setIndex(Math.min(steps.length - 1, index + 1))}>Forward</button>
          <button onClick={() => change(goTo(desk, shots), "Analyse")}>Analyse here</button>
        </div>
      </section>
      <section aria-label="The grades" class="panel">
        <div class="summary" role="status" aria-atomic="true">
          <h2>
            Shot {step.shot}: {step.text}
          </h2>
          <p>
            It had a {percent(step.chance, 1)}% chance.{" "}
            {isOwn
              ? "admiral2 might have fired there too."
              : `Beside ${names(step.best)}, it cost ${signed(step.lost.mean, 2)} ± ${step.lost.error.toFixed(2)} shots.`}{" "}
            {odds?.isExact === false && basis(odds)}
          </p>
        </div>
        <Legend of={["latest", "suggested", "miss", "hit", "sunk"]} />
        <h3>{mistakes.length ? "The shots that mattered" : "No shot was clearly a mistake"}</h3>
        <div class="row">
          {mistakes.slice(0, 6).map((mistake) => (
            <button
              key={mistake.shot}
              aria-pressed={mistake === step}
              onClick={() => setIndex(steps.indexOf(mistake))}
            >
              {mistake.shot}. {names(mistake.cells)} ({signed(mistake.lost.mean, 1)})
            </button>
          ))}
        </div>
        {children}
      </section>
    </div>
  );
}
