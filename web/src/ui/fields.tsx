import type { Named } from "../engine/protocol";
import { sentence } from "./words";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** One of some names, with what the chosen one means. */
export function Choose({ label, value, onChange, among }: Field<string> & { among: Named[] }) {
  const about = among.find(({ name }) => name === value)?.about;
  // A player's later sentences tell of options that only the command line has.
  return (
    <div class="choose">
      <label>
        {label}
        <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {among.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {about && <p class="faint">{sentence(about.split(". ")[0]!)}</p>}
    </div>
  );
}

export function Check({ label, value, onChange }: Field<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Count({ label, value, onChange, most }: Field<number> & { most: number }) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {Array.from({ length: most }, (_, index) => (
          <option key={index}>{index + 1}</option>
        ))}
      </select>
    </label>
  );
}

export function Text({ label, value, onChange, hint }: Field<string> & { hint?: string }) {
  return (
    <label>
      {label}
      <input value={value} placeholder={hint} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function LongText({ label, value, onChange, hint }: Field<string> & { hint: string }) {
  return (
    <label>
      {label}
      <textarea
        rows={3}
        spellcheck={false}
        value={value}
        placeholder={hint}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
