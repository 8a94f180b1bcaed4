import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { cellName, rowName } from "../ui/words";

export interface Look {
  classes: string;
  /** What a screen reader says after the cell's name. */
  told: string;
  text?: string;
  /** From 0 to 1. */
  heat?: number;
}

export interface GridProps {
  label: string;
  rows: number;
  columns: number;
  /** The cell that the keys act on, if the parent keeps it. */
  cursor?: number | null;
  onCursor?: (cell: number) => void;
  onPress?: (cell: number) => void;
  /** Laid over the cells. */
  children?: ComponentChildren;
}

const STEPS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export function within(value: number, size: number): number {
  return Math.max(0, Math.min(size - 1, value));
}

/** The way that a key moves, if it does. */
export function stepOf(event: KeyboardEvent): [down: number, right: number] | undefined {
  return event.altKey || event.ctrlKey || event.metaKey ? undefined : STEPS[event.key];
}

/** Labelled cells that are one stop for the Tab key, and that the arrows move among. */
export function Grid({ label, rows, columns, look, ...props }: GridProps & { look: (cell: number) => Look }) {
  const [ownCursor, setOwnCursor] = useState(0);
  const cursor = within(props.cursor ?? ownCursor, rows * columns);
  const grid = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (grid.current?.contains(document.activeElement)) {
      grid.current.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
    }
  }, [cursor]);

  function moveTo(cell: number): void {
    setOwnCursor(cell);
    props.onCursor?.(cell);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOf(event);
    if (step) {
      const row = within(Math.floor(cursor / columns) + step[0], rows);
      moveTo(row * columns + within((cursor % columns) + step[1], columns));
    } else if (event.key === "Enter" || event.key === " ") {
      props.onPress?.(cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  function drawCell(cell: number) {
    const { classes, told, text, heat } = look(cell);
    const name = cellName(cell, columns);
    return (
      <div
        key={cell}
        role="gridcell"
        class={`cell ${classes}`}
        style={{ "--heat": heat ?? 0 }}
        tabIndex={cell === cursor ? 0 : -1}
        aria-label={told ? `${name}, ${told}` : name}
        data-cell={name}
        onClick={() => {
          moveTo(cell);
          props.onPress?.(cell);
        }}
      >
        {text}
      </div>
    );
  }

  const upTo = (length: number) => Array.from({ length }, (_, index) => index);
  return (
    <div class="scroller">
      <div
        class={`board ${props.onPress ? "pressable" : ""}`}
        style={{ "--rows": rows, "--columns": columns }}
      >
        <div class="labels across" aria-hidden="true">
          {upTo(columns).map((column) => (
            <span key={column}>{column + 1}</span>
          ))}
        </div>
        <div class="labels down" aria-hidden="true">
          {upTo(rows).map((row) => (
            <span key={row}>{rowName(row)}</span>
          ))}
        </div>
        <div class="cells" role="grid" aria-label={label} ref={grid} onKeyDown={onKeyDown}>
          {upTo(rows).map((row) => (
            <div role="row" key={row}>
              {upTo(columns).map((column) => drawCell(row * columns + column))}
            </div>
          ))}
        </div>
        {props.children}
      </div>
    </div>
  );
}
