import { useState } from "preact/hooks";
import { Grid, type Look, within } from "../board/Grid";
import type { DraftShip } from "../engine/protocol";
import { Check, Count, Text } from "../ui/fields";
import { LONGEST_SIDE } from "./Islands";

const CANVAS = 8;
const LOOKS: Record<string, Look> = {
  X: { classes: "drawn", told: "ship" },
  H: { classes: "drawn head", told: "head" },
  ".": { classes: "open", told: "gap" },
};

/** The ships, and a canvas on which to draw one of them. */
export function FleetEditor({
  ships,
  onChange,
}: {
  ships: DraftShip[];
  onChange: (ships: DraftShip[]) => void;
}) {
  const [chosen, choose] = useState(0);
  const [drawsHead, setDrawsHead] = useState(false);
  const index = within(chosen, ships.length);
  const ship = ships[index]!;
  const edit = (change: Partial<DraftShip>) => onChange(ships.with(index, { ...ship, ...change }));
  const columns = Math.max(CANVAS, ...ship.drawing.map((row) => row.length));
  const marks = Array.from({ length: CANVAS }, (_, row) => [
    ...(ship.drawing[row] ?? "").padEnd(columns, "."),
  ]).flat();

  function paint(cell: number): void {
    const mark = drawsHead ? "H" : "X";
    const others = marks.map((old) => (drawsHead && old === "H" ? "X" : old));
    const painted = others.with(cell, marks[cell] === mark ? "." : mark).join("");
    edit({
      drawing: Array.from({ length: CANVAS }, (_, row) => painted.slice(row * columns, (row + 1) * columns)),
    });
  }

  function add(ship: DraftShip): void {
    onChange([...ships, ship]);
    choose(ships.length);
  }

  return (
    <section aria-label="The fleet" class="panel">
      <h3>The fleet: tap cells to draw a ship</h3>
      <div class="row">
        {ships.map((ship, at) => (
          <button key={at} aria-pressed={at === index} onClick={() => choose(at)}>
            {ship.name} ({size(ship)})
          </button>
        ))}
      </div>
      <div class="pair wide">
        <div class="panel">
          <Grid
            label="The ship's shape"
            rows={CANVAS}
            columns={columns}
            look={(cell) => LOOKS[marks[cell]!]!}
            onPress={paint}
          />
        </div>
        <div class="panel">
          <Text
            label="Name of the ship"
            hint="Optional"
            value={ship.name}
            onChange={(name) => edit({ name })}
          />
          <Count
            label="Make it straight, of length"
            value={size(ship)}
            most={LONGEST_SIDE}
            onChange={(length) => edit({ drawing: ["X".repeat(length)] })}
          />
          <Check label="Draw its head, which alone sinks it" value={drawsHead} onChange={setDrawsHead} />
        </div>
      </div>
      <div class="row">
        <button onClick={() => add({ name: "", drawing: ["XX"] })}>Add a ship</button>
        <button onClick={() => add(ship)}>Copy it</button>
        <button disabled={ships.length === 1} onClick={() => onChange(ships.toSpliced(index, 1))}>
          Remove it
        </button>
      </div>
    </section>
  );
}

function size({ drawing }: DraftShip): number {
  return drawing.join("").replaceAll(".", "").length;
}
