import { Grid } from "../board/Grid";
import type { Draft } from "../engine/protocol";
import { Count } from "../ui/fields";

export const LONGEST_SIDE = 26;

export interface EditProps {
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
}

/** The board's size, and its blocked cells. */
export function Islands({ draft: { rows, columns, blocked }, edit }: EditProps) {
  const place = (cell: number): [number, number] => [Math.floor(cell / columns), cell % columns];
  const find = (cell: number) => blocked.findIndex((island) => island.join() === place(cell).join());
  return (
    <section aria-label="The board" class="panel">
      <h3>The board: tap a cell for an island</h3>
      <div class="pair">
        <Count label="Rows" value={rows} most={LONGEST_SIDE} onChange={(rows) => edit({ rows })} />
        <Count
          label="Columns"
          value={columns}
          most={LONGEST_SIDE}
          onChange={(columns) => edit({ columns })}
        />
      </div>
      <Grid
        label="Islands"
        rows={rows}
        columns={columns}
        look={(cell) =>
          find(cell) < 0 ? { classes: "open", told: "water" } : { classes: "island", told: "island" }
        }
        onPress={(cell) =>
          edit({ blocked: find(cell) < 0 ? [...blocked, place(cell)] : blocked.toSpliced(find(cell), 1) })
        }
      />
    </section>
  );
}
