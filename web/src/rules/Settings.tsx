import type { Catalogue } from "../engine/protocol";
import { Check, Choose, Count, Text } from "../ui/fields";
import type { EditProps } from "./Islands";

const LARGEST_SALVO = 32;

export function Settings({ catalogue, draft, edit }: EditProps & { catalogue: Catalogue }) {
  return (
    <section aria-label="Settings" class="panel">
      <div class="pair">
        <Choose
          label="Touching"
          value={draft.touching}
          among={catalogue.touching}
          onChange={(touching) => edit({ touching })}
        />
        <Choose
          label="Answers"
          value={draft.answers}
          among={catalogue.answers}
          onChange={(answers) => edit({ answers })}
        />
        <Choose
          label="Turns"
          value={draft.turns}
          among={catalogue.turns}
          onChange={(turns) => edit({ turns, salvoSize: null })}
        />
        <Text
          label="Name of the rules"
          hint="Optional"
          value={draft.name}
          onChange={(name) => edit({ name })}
        />
      </div>
      {draft.turns === "salvo" && (
        <Check
          label="Every volley has the same size"
          value={draft.salvoSize !== null}
          onChange={(isFixed) => edit({ salvoSize: isFixed ? 3 : null })}
        />
      )}
      {draft.salvoSize !== null && (
        <Count
          label="Shots in a volley"
          value={draft.salvoSize}
          most={LARGEST_SALVO}
          onChange={(salvoSize) => edit({ salvoSize })}
        />
      )}
      <Check label="Ships may be mirrored" value={draft.flips} onChange={(flips) => edit({ flips })} />
      <Check
        label="A sinking shows the wreck"
        value={draft.wrecks === "shown"}
        onChange={(isShown) => edit({ wrecks: isShown ? "shown" : "hidden" })}
      />
      <Check
        label="The second mover finishes the round"
        value={draft.equalTurns}
        onChange={(equalTurns) => edit({ equalTurns })}
      />
    </section>
  );
}
