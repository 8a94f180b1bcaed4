// Runs the engine. Its first message is the compiled module, and each later one a request.

import { answer, initSync } from "../../generated/gunnery_web";
import type { Message } from "./protocol";

const PROGRESS_MS = 100;
let reportedAt = 0;

function reportProgress(stage: string, done: number): void {
  if (performance.now() - reportedAt > PROGRESS_MS) {
    reportedAt = performance.now();
    postMessage({ progress: { stage, done } } satisfies Message);
  }
}

function reply(request: string): Message {
  try {
    return JSON.parse(answer(request)) as Message;
  } catch (cause) {
    return { error: `the engine stopped, perhaps for lack of memory (${String(cause)})`, isBroken: true };
  }
}

// The engine calls the first. The second serves the tests, and a browser's console.
Object.assign(globalThis, { reportProgress, reply });

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") postMessage(reply(data));
  else initSync({ module: data });
};
