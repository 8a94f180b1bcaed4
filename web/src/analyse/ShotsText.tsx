import { useLayoutEffect, useState } from "preact/hooks";
import { useAction } from "../engine/hooks";
import { quick } from "../engine/lane";
import type { Position } from "../engine/protocol";
import { linkTo } from "../state/link";
import { PEOPLE, goTo } from "../state/state";
import { Command, Copy } from "../ui/Copy";
import { LongText } from "../ui/fields";
import { Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";

/** The position as text, as a link and as a command. */
export function ShotsText(props: ViewProps & { position: Position | null; isBroken: boolean }) {
  const { rules, desk, change, position, isBroken } = props;
  const [text, setText] = useState(desk.shots);
  const reading = useAction(quick);
  useLayoutEffect(() => {
    setText(desk.shots);
    reading.reset();
  }, [desk.shots]);

  async function read(): Promise<void> {
    const read = await reading.run({ ask: "position", rules: rules.source, shots: text });
    if (read) change(goTo(desk, read.shots));
  }

  const isPeople = desk.prior?.text === PEOPLE.text;
  return (
    <details open={isBroken || undefined}>
      <summary>Shots as text, link and command</summary>
      <LongText label="Shots" hint="E5=miss,C4=hit,C5=sunk:Destroyer" value={text} onChange={setText} />
      <button onClick={() => void read()}>Set the board</button>
      <Status work={reading} doing="Checking the shots" advice="The board has not changed." />
      <Copy label="Link to this position" text={linkTo(desk)} />
      {position && <Command rules={rules} command={position.command + (isPeople ? " --prior people" : "")} />}
      {desk.prior && !isPeople && (
        <p class="faint">
          Neither holds the opponent&apos;s boards. Give the command their file with --prior.
        </p>
      )}
    </details>
  );
}
