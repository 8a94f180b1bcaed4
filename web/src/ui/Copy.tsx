import { useState } from "preact/hooks";
import type { Rules } from "../engine/protocol";

/** Some text to take elsewhere. */
export function Copy({ label, text }: { label: string; text: string }) {
  const [tried, setTried] = useState({ text: "", outcome: "" });
  const copy = async () => navigator.clipboard.writeText(text);
  const tell = (outcome: string) => () => setTried({ text, outcome });
  return (
    <div class="row copy">
      <label>
        {label}
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button aria-live="polite" onClick={() => void copy().then(tell("Copied"), tell("Select it instead"))}>
        {tried.text === text ? tried.outcome : "Copy"}
      </button>
    </div>
  );
}

/** The `gunnery` command that does the same. */
export function Command({ rules, command }: { rules: Rules; command: string }) {
  return (
    <>
      <Copy label="On the command line" text={command} />
      {rules.file.isNeeded && <p class="faint">It needs {rules.file.name}, which the Rules view saves.</p>}
    </>
  );
}
