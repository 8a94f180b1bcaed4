import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lane } from "./lane";
import type { Ask, Progress, Reply, Request } from "./protocol";

/** How some work stands. */
export interface Work {
  isBusy: boolean;
  isCancelled: boolean;
  progress: Progress | null;
  error: string | null;
  cancel: () => void;
  retry?: () => void;
}

export interface Answer<T> extends Work {
  /** The reply to this very request. */
  value: T | null;
  /** That, or the one before, which saves the page from flickering. */
  latest: T | null;
}

export interface Action extends Work {
  /** It gives nothing if the request fails or is cancelled. */
  run: <A extends Ask>(request: Request<A>) => Promise<Reply<A> | null>;
  reset: () => void;
}

const IDLE = { isBusy: false, isCancelled: false, progress: null, error: null };

/** Makes a request when told to. A new one replaces one that is under way. */
export function useAction(lane: Lane): Action {
  const [status, setStatus] = useState<Omit<Work, "cancel">>(IDLE);
  const running = useRef<AbortController | null>(null);
  useEffect(() => () => running.current?.abort(), []);

  function stop(next: Partial<Work>): void {
    running.current?.abort();
    setStatus({ ...IDLE, ...next });
  }

  async function run<A extends Ask>(request: Request<A>): Promise<Reply<A> | null> {
    stop({ isBusy: true });
    const { signal } = (running.current = new AbortController());
    const show = (next: Partial<Work>) => signal.aborted || setStatus({ ...IDLE, ...next });
    try {
      const reply = await lane.ask(request, {
        signal,
        onProgress: (progress) => show({ isBusy: true, progress }),
      });
      show({});
      return signal.aborted ? null : reply;
    } catch (error) {
      show({ error: (error as Error).message });
      return null;
    }
  }

  return { ...status, run, cancel: () => stop({ isCancelled: true }), reset: () => stop({}) };
}

/** Keeps the reply to a request up to date. */
export function useAnswer<A extends Ask>(lane: Lane, request: Request<A> | null): Answer<Reply<A>> {
  const { run, reset, ...work } = useAction(lane);
  const [last, setLast] = useState<{ key: string; reply: Reply<A> } | null>(null);
  const key = JSON.stringify(request);

  function retry(): void {
    if (request === null) reset();
    else void run(request).then((reply) => reply !== null && setLast({ key, reply }));
  }

  // An ordinary effect would wait for the next frame.
  useLayoutEffect(retry, [key]);
  return { ...work, retry, value: last?.key === key ? last.reply : null, latest: last?.reply ?? null };
}
