export function cellName(cell: number, columns: number): string {
  return rowName(Math.floor(cell / columns)) + ((cell % columns) + 1);
}

export function rowName(row: number): string {
  return String.fromCharCode("A".charCodeAt(0) + row);
}

/** It never rounds to impossible or certain. */
export function percent(chance: number, decimals: number): string {
  const [step, sure] = [10 ** -decimals, 1 - 1e-9];
  if (chance > 0 && 100 * chance < step / 2) return `<${step}`;
  if (chance < sure && 100 * chance >= 100 - step / 2) return `>${100 - step}`;
  return (100 * chance).toFixed(decimals);
}

export function counted(count: number | string, noun: string): string {
  return `${count} ${noun}${String(count) === "1" ? "" : "s"}`;
}

export function sentence(text: string): string {
  return (
    text.charAt(0).toUpperCase() +
    text.slice(1) +
    (/[.?\n]/.test(text.slice(-1)) || text.includes("\n") ? "" : ".")
  );
}
