import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Analyse } from "./analyse/Analyse";
import { useAnswer } from "./engine/hooks";
import { quick } from "./engine/lane";
import { Play } from "./play/Play";
import { Review } from "./review/Review";
import { RulesView } from "./rules/RulesView";
import { follow } from "./state/link";
import { type NamedRules, VIEWS, withDesk, withRules } from "./state/state";
import { followOtherTabs, load, save } from "./state/storage";
import { Status } from "./ui/Status";
import type { ViewProps } from "./ui/view";

const COMPONENTS = { Analyse, Play, Review, Rules: RulesView };
const UNSAVED = "This browser does not let the page save, so a reload will lose your work.";
const DAMAGED_LINK = "The link is damaged, so nothing has changed: ";
const stored = load();

export function App() {
  const [state, setState] = useState(stored.state);
  const [notice, setNotice] = useState(stored.notice);
  const [desk] = state.desks;
  const catalogue = useAnswer(quick, { ask: "catalogue", rules: "classic" });
  const rules = useAnswer(quick, { ask: "rules", rules: desk.rules });
  const setRules = (rules: NamedRules) => setState((state) => withRules(state, rules));

  useLayoutEffect(() => {
    if (!save(state)) setNotice(UNSAVED);
  }, [state]);

  useEffect(() => {
    function followLink(): void {
      const fragment = location.hash.slice(1);
      if (!fragment) return;
      // A reload must not go back to the link's position.
      history.replaceState(null, "", location.href.split("#")[0]);
      setNotice((notice) => (notice?.startsWith(DAMAGED_LINK) ? null : notice));
      follow(fragment).then(setState, ({ message }: Error) => setNotice(DAMAGED_LINK + message));
    }
    followLink();
    addEventListener("hashchange", followLink);
    followOtherTabs(setState);
  }, []);

  // The button that led to another screen is gone, and would take the focus with it.
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (state !== stored.state && document.activeElement === document.body) {
      main.current?.focus({ preventScroll: true });
    }
  }, [state.view, desk.isPlacing]);

  const View = COMPONENTS[state.view];
  const props: ViewProps | null = catalogue.value &&
    rules.value && {
      catalogue: catalogue.value,
      rules: rules.value,
      desk,
      change: (change, view) => setState((state) => withDesk({ ...state, view: view ?? state.view }, change)),
      setRules,
    };
  const presets = catalogue.value?.presets ?? [];
  return (
    <>
      <header>
        <h1>Gunnery</h1>
        <select
          aria-label="Rules"
          value={desk.rules}
          onChange={(event) =>
            setRules({ source: event.currentTarget.value, name: event.currentTarget.value })
          }
        >
          {presets.map((preset) => (
            <option key={preset}>{preset}</option>
          ))}
          {state.desks
            .filter(({ rules }) => !presets.includes(rules))
            .map(({ rules, name }) => (
              <option key={rules} value={rules}>
                {name}
              </option>
            ))}
        </select>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <button
              key={view}
              aria-current={view === state.view ? "page" : undefined}
              onClick={() => setState({ ...state, view })}
            >
              {view}
            </button>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {notice && (
          <div class="problem" role="alert">
            <span>{notice}</span>
            <button onClick={() => setNotice(null)}>Dismiss</button>
          </div>
        )}
        {props ? (
          <View key={desk.rules} {...props} />
        ) : (
          <Status
            work={catalogue.error ? catalogue : rules}
            doing="Reading the rules"
            advice="Choose other rules above."
          />
        )}
      </main>
    </>
  );
}
