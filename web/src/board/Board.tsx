import type { Form, Mark, Rules, Ship } from "../engine/protocol";
import { percent } from "../ui/words";
import { Grid, type GridProps, type Look } from "./Grid";

const TOLD: Record<Mark, string> = {
  open: "",
  island: "island",
  miss: "miss",
  hit: "hit",
  sunk: "hit on a sunk ship",
  wreck: "part of a wreck",
};

interface Props extends Omit<GridProps, "rows" | "columns"> {
  rules: Rules;
  marks?: Mark[];
  chances?: number[];
  ships?: Ship[] | null;
  /** Cells to ring. Each name is a class, and is told to a screen reader. */
  rings?: Partial<Record<"suggested" | "selected" | "latest" | "aimed", number[]>>;
}

/** A board with its answers, its odds, and the ships that may be seen. */
export function Board({ rules, marks, chances, ships, rings = {}, ...grid }: Props) {
  const markAt = (cell: number): Mark => marks?.[cell] ?? (rules.blocked.includes(cell) ? "island" : "open");
  const highest = Math.max(...(chances ?? []).filter((_, cell) => markAt(cell) === "open"), 1e-12);
  const shipsOn = shipCells(rules, ships ?? []);

  function look(cell: number): Look {
    const [mark, ship] = [markAt(cell), shipsOn.get(cell)];
    const chance = mark === "open" ? chances?.[cell] : undefined;
    const ringed = Object.keys(rings).filter((ring) => rings[ring as keyof typeof rings]?.includes(cell));
    const told = [TOLD[mark], ship?.name, chance !== undefined && `${percent(chance, 1)}%`, ...ringed];
    return {
      classes: [mark, ship?.classes, ...ringed].filter(Boolean).join(" "),
      told: told.filter(Boolean).join(", "),
      text: chance ? percent(chance, 0) : undefined,
      // The power spreads out the near ties of an open board.
      heat: ((chance ?? 0) / highest) ** 1.6,
    };
  }

  return <Grid {...grid} rows={rules.rows} columns={rules.columns} look={look} />;
}

function shipCells(rules: Rules, ships: Ship[]): Map<number, { name: string; classes: string }> {
  return new Map(
    ships.flatMap(({ form, row, column }, index) => {
      const { name, forms } = rules.ships[index]!;
      return forms[form]!.cells.map((cell) => [
        (row + cell.row) * rules.columns + column + cell.column,
        { name: cell.isHead ? `head of ${name}` : name, classes: hull(forms[form]!, cell) },
      ]);
    }),
  );
}

/** The classes that join a ship's cell to its neighbours. */
export function hull({ cells }: Form, { row, column, isHead }: Form["cells"][number]): string {
  const has = (down: number, right: number) =>
    cells.some((it) => it.row === row + down && it.column === column + right);
  const joins = [has(-1, 0) && "up", has(1, 0) && "below", has(0, -1) && "left", has(0, 1) && "right"];
  return ["hull", isHead && "head", ...joins].filter(Boolean).join(" ");
}
