const NAMES = {
  miss: "miss",
  hit: "hit",
  sunk: "sunk",
  suggested: "suggested",
  latest: "fired",
  selected: "selected",
};

export function Legend({ of }: { of: (keyof typeof NAMES)[] }) {
  return (
    <ul class="legend" aria-hidden="true">
      {of.map((look) => (
        <li key={look}>
          <span class={`cell ${look}`} />
          {NAMES[look]}
        </li>
      ))}
    </ul>
  );
}
