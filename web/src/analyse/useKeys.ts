import { useLayoutEffect } from "preact/hooks";

/** Gives single keys their actions, except while the person is in a field. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isInField = (event.target as Element).closest("input, textarea, select");
      const held = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.altKey ? "alt+" : "");
      const action = actions[held + (held && event.shiftKey ? "shift+" : "") + event.key.toLowerCase()];
      if (action && !isInField) {
        event.preventDefault();
        action();
      }
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
