import { useRef } from "preact/hooks";
import { hull } from "../board/Board";
import { stepOf, within } from "../board/Grid";
import type { Rules, Ship } from "../engine/protocol";
import { cellName } from "../ui/words";

interface Props {
  rules: Rules;
  ships: Ship[];
  faulty: number[];
  onChange: (ships: Ship[]) => void;
}

/** Ships that can be dragged and turned, laid over a board. */
export function Dock({ rules, ships, faulty, onChange }: Props) {
  const dock = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; y: number; from: Ship } | null>(null);
  const hasDragged = useRef(false);
  const formOf = (index: number, form: number) => rules.ships[index]!.forms[form]!;

  function put(index: number, { form, row, column }: Ship): void {
    const { rows, columns } = formOf(index, form);
    const onBoard = {
      form,
      row: within(row, rules.rows - rows + 1),
      column: within(column, rules.columns - columns + 1),
    };
    onChange(ships.with(index, onBoard));
  }

  function turn(index: number, ship: Ship): void {
    const { forms } = rules.ships[index]!;
    const inTurn = forms.map((_, step) => (ship.form + 1 + step) % forms.length);
    const form = inTurn.find(
      (form) => forms[form]!.rows <= rules.rows && forms[form]!.columns <= rules.columns,
    );
    put(index, { ...ship, form: form ?? ship.form });
  }

  function follow(index: number, { clientX, clientY }: PointerEvent): void {
    if (!drag.current || !dock.current) return;
    const { x, y, from } = drag.current;
    const steps = (pixels: number) => Math.round((pixels * rules.columns) / dock.current!.clientWidth);
    const [down, right] = [steps(clientY - y), steps(clientX - x)];
    hasDragged.current ||= down !== 0 || right !== 0;
    if (hasDragged.current) put(index, { ...from, row: from.row + down, column: from.column + right });
  }

  function drawShip(ship: Ship, index: number) {
    const form = formOf(index, ship.form);
    const names = form.cells.map(({ row, column }) =>
      cellName((ship.row + row) * rules.columns + ship.column + column, rules.columns),
    );
    return (
      <button
        key={index}
        class={`ship ${faulty.includes(index) ? "faulty" : ""}`}
        style={{
          gridArea: `${ship.row + 1} / ${ship.column + 1} / span ${form.rows} / span ${form.columns}`,
        }}
        aria-label={`${rules.ships[index]!.name} on ${names.join(" ")}`}
        title={rules.ships[index]!.name}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          [drag.current, hasDragged.current] = [{ x: event.clientX, y: event.clientY, from: ship }, false];
        }}
        onPointerMove={(event) => follow(index, event)}
        onLostPointerCapture={() => (drag.current = null)}
        // A click by a key has no count.
        onClick={(event) => (event.detail > 0 && hasDragged.current) || turn(index, ship)}
        onKeyDown={(event) => {
          const step = stepOf(event);
          if (!step) return;
          event.preventDefault();
          put(index, { ...ship, row: ship.row + step[0], column: ship.column + step[1] });
        }}
      >
        {form.cells.map((cell, key) => (
          <span
            key={key}
            class={hull(form, cell)}
            style={{ gridArea: `${cell.row + 1} / ${cell.column + 1}` }}
          />
        ))}
      </button>
    );
  }

  return (
    <div class="dock" ref={dock} role="group" aria-label="Your ships">
      {ships.map(drawShip)}
    </div>
  );
}
