import { useAction, useAnswer } from "../engine/hooks";
import { quick } from "../engine/lane";
import type { Draft, Rules } from "../engine/protocol";
import { Command } from "../ui/Copy";
import { OpenFile } from "../ui/OpenFile";
import { Status } from "../ui/Status";
import type { ViewProps } from "../ui/view";
import { FleetEditor } from "./FleetEditor";
import { Islands } from "./Islands";
import { Par } from "./Par";
import { Settings } from "./Settings";

export function RulesView({ catalogue, rules, desk, change, setRules }: ViewProps) {
  const draft = desk.draft ?? rules.draft;
  const edit = (edits: Partial<Draft>) => change({ draft: { ...draft, ...edits } });
  const edited = useAnswer(quick, { ask: "editRules", rules: rules.source, draft });
  const opening = useAction(quick);
  const isChanged = JSON.stringify(draft) !== JSON.stringify(rules.draft);
  const valid = isChanged ? edited.value : rules;

  function use(other: Rules): void {
    change({ draft: null });
    setRules(other);
  }

  async function open(file: { name: string; bytes: number[] }): Promise<void> {
    const opened = await opening.run({ ask: "rulesFile", rules: rules.source, ...file });
    if (opened) use(opened);
  }

  return (
    <>
      <div class="toolbar">
        <h2>{valid?.name ?? "These rules are not ready"}</h2>
        <div class="row">
          <button class="primary" disabled={!valid || !isChanged} onClick={() => valid && use(valid)}>
            {isChanged ? "Use these rules" : "In use"}
          </button>
          {isChanged && <button onClick={() => change({ draft: null })}>Drop the edits</button>}
          <button disabled={!valid} onClick={() => valid && saveFile(valid.file)}>
            Save a file
          </button>
          <OpenFile label="Open a file" onOpen={(file) => void open(file)} />
        </div>
        <Status work={edited} doing="Checking the rules" />
        <Status work={opening} doing="Reading the file" advice="The rules have not changed." />
      </div>
      <div class="split even">
        <div class="panel">
          <Islands draft={draft} edit={edit} />
          <Settings catalogue={catalogue} draft={draft} edit={edit} />
        </div>
        <div class="panel">
          <FleetEditor ships={draft.ships} onChange={(ships) => edit({ ships })} />
          {valid && <Par key={valid.source} rules={valid} strategies={catalogue.strategies} />}
          {valid && <Command rules={valid} command={valid.command} />}
        </div>
      </div>
    </>
  );
}

function saveFile({ name, text }: Rules["file"]): void {
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
