import { useEffect, useState } from "preact/hooks";
import type { Work } from "../engine/hooks";
import { sentence } from "./words";

/** Shorter work shows nothing. */
const NOTICEABLE_MS = 250;

interface Props {
  work: Work;
  doing: string;
  /** Follows an error. */
  advice?: string;
}

/** The progress of some work with a way to cancel it, or its error. */
export function Status({ work, doing, advice }: Props) {
  const [isLong, setIsLong] = useState(false);
  useEffect(() => {
    setIsLong(false);
    const timer = setTimeout(() => setIsLong(work.isBusy), NOTICEABLE_MS);
    return () => clearTimeout(timer);
  }, [work.isBusy]);

  if (work.error !== null) return <Problem text={`${sentence(work.error)} ${advice ?? ""}`} />;
  if (work.isCancelled) {
    return (
      <div class="status" role="status">
        <span>{doing} was cancelled.</span>
        {work.retry && <button onClick={work.retry}>Try again</button>}
      </div>
    );
  }
  if (!work.isBusy || !isLong) return null;
  return (
    <div class="status">
      <span role="status">{doing}…</span>
      {work.progress ? (
        <progress
          key="known"
          aria-label={work.progress.stage}
          title={work.progress.stage}
          value={work.progress.done}
        />
      ) : (
        <progress key="unknown" aria-label={doing} />
      )}
      <button onClick={work.cancel}>Cancel</button>
    </div>
  );
}

export function Problem({ text }: { text: string | null }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
