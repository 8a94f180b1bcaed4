import { useState } from "preact/hooks";
import { Problem } from "./Status";

const MOST_MEGABYTES = 8;

interface Props {
  label: string;
  onOpen: (file: { name: string; bytes: number[] }) => void;
}

/** The engine works out a file's encoding, so it gets the bytes. */
export function OpenFile({ label, onOpen }: Props) {
  const [problem, setProblem] = useState<string | null>(null);

  async function open(file: File): Promise<void> {
    if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
    onOpen({ name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] });
  }

  function choose(input: HTMLInputElement): void {
    const file = input.files?.[0];
    setProblem(null);
    if (file) open(file).catch(({ message }: Error) => setProblem(`Cannot read ${file.name}: ${message}.`));
    // The same file may be chosen again once it is mended.
    input.value = "";
  }

  return (
    <>
      <label class="button">
        {label}
        <input class="unseen" type="file" onChange={(event) => choose(event.currentTarget)} />
      </label>
      <Problem text={problem} />
    </>
  );
}
