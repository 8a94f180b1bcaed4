// A worker and the requests that wait for it.

import packed from "../../generated/gunnery_web_bg.wasm.gz?inline";
import type { Ask, Message, Progress, Reply, Request } from "./protocol";
import EngineWorker from "./worker?worker&inline";

/** A worker may finish a request that nobody wants for this long, which keeps what it has remembered. */
const GRACE_MS = 300;

async function compile(): Promise<WebAssembly.Module> {
  // To fetch so long an address would take longer.
  const text = atob(packed.slice(packed.indexOf(",") + 1));
  const zipped = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) zipped[at] = text.charCodeAt(at);
  const bytes = new Response(zipped).body!.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(bytes, { headers: { "Content-Type": "application/wasm" } }),
  );
}

const compiled = compile();

export interface Watching {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export class Lane {
  #worker: Worker | null = null;
  #last: Promise<unknown> = Promise.resolve();

  /** It rejects with an error whose message is fit to show. */
  ask<A extends Ask>(request: Request<A>, watching: Watching = {}): Promise<Reply<A>> {
    const reply = this.#last.then(() => this.#run(JSON.stringify(request), watching));
    this.#last = reply.catch(() => undefined);
    return reply as Promise<Reply<A>>;
  }

  async #run(request: string, { signal, onProgress }: Watching): Promise<unknown> {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= await start());
    signal?.throwIfAborted();
    let timer: number | undefined;
    const message = await new Promise<Exclude<Message, { progress: Progress }>>((resolve) => {
      const broken = (error: string) => resolve({ error, isBroken: true });
      if (signal) signal.onabort = () => (timer = setTimeout(() => broken("it was cancelled"), GRACE_MS));
      worker.onerror = (event) => broken(`the engine could not start (${event.message})`);
      worker.onmessage = ({ data }: MessageEvent<Message>) =>
        "progress" in data ? onProgress?.(data.progress) : resolve(data);
      worker.postMessage(request);
    });
    clearTimeout(timer);
    if ("value" in message) return message.value;
    if (message.isBroken) {
      worker.terminate();
      this.#worker = null;
    }
    throw new Error(message.error);
  }
}

async function start(): Promise<Worker> {
  const worker = new EngineWorker();
  const module = await compiled.catch((cause: unknown) => {
    throw new Error(
      `this browser cannot run the engine, which needs WebAssembly with SIMD (${String(cause)})`,
    );
  });
  worker.postMessage(module);
  return worker;
}

/** For what the page cannot be drawn without. */
export const quick = new Lane();
/** For strategies and placements, some of which take seconds to start. */
export const players = new Lane();
/** For what always may. */
export const patient = new Lane();
