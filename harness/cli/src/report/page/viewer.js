"use strict";

// Lays out the headings and cells of a board, and returns the cells row by row.
function layOut(board, rows, columns) {
  const add = (className, text) =>
    board.appendChild(Object.assign(document.createElement("div"), { className, textContent: text }));
  const cells = [];
  for (let column = 0; column <= columns; column++) add("heading", column || "");
  for (let row = 0; row < rows; row++) {
    add("heading", String.fromCharCode(65 + row));
    for (let column = 0; column < columns; column++) cells.push(add("cell", ""));
  }
  return cells;
}

// Draws one board of a game after `position` volleys, with the scores that the strategy has for the next one.
function draw(cells, columns, blocked, game, board, position) {
  const { ships, heads = [] } = game.boards[board];
  const scores = game.volleys[position]?.scores ?? "";
  cells.forEach((cell, index) => {
    cell.className = blocked.includes(index) ? "cell blocked" : "cell";
    cell.textContent = heads.includes(index) ? "H" : "";
    cell.style.setProperty("--level", scores[index] ?? 0);
  });
  for (const ship of ships) {
    for (const index of ship) {
      const sides = { top: -columns, bottom: columns, left: -1, right: 1 };
      for (const [side, step] of Object.entries(sides)) {
        const isEdge = Math.abs(step) !== columns && Math.floor(index / columns) !== Math.floor((index + step) / columns);
        cells[index].classList.toggle(side, isEdge || !ship.includes(index + step));
      }
    }
  }
  const afloat = new Set(ships.flat());
  game.volleys.slice(0, position).forEach((volley, number) => {
    if (volley.board !== board) return;
    for (const index of volley.cells) {
      cells[index].classList.add(afloat.has(index) ? "hit" : "miss");
      cells[index].classList.toggle("latest", number === position - 1);
      if (!heads.includes(index)) cells[index].textContent = afloat.has(index) ? "×" : "•";
    }
    for (const index of volley.wrecks ?? []) cells[index].classList.add("wreck");
  });
}

function start(viewer) {
  const { rows, columns, blocked, unit, games } = JSON.parse(viewer.dataset.games);
  const part = (selector) => viewer.querySelector(selector);
  const [menu, slider] = [part("select"), part("input")];
  const sides = games[0].boards.map(() => {
    const side = Object.assign(document.createElement("div"), { className: "side" });
    side.innerHTML = '<p class="hint"></p><div class="board" aria-hidden="true"></div>';
    side.style.setProperty("--rows", rows + 1);
    side.style.setProperty("--columns", columns + 1);
    viewer.insertBefore(side, part(".panel"));
    return { title: side.firstChild, cells: layOut(side.lastChild, rows, columns) };
  });
  viewer.classList.toggle("duel", sides.length > 1);
  games.forEach((game) => menu.add(new Option(game.name)));
  menu.selectedIndex = Math.max(0, games.findIndex((game) => game.volleys[0]?.scores));

  const show = (wanted) => {
    const game = games[menu.selectedIndex];
    const last = game.volleys.length;
    const position = Math.max(0, Math.min(last, wanted));
    slider.max = last;
    slider.value = position;
    sides.forEach(({ title, cells }, board) => {
      title.textContent = game.boards[board].title;
      draw(cells, columns, blocked, game, board, position);
    });
    part(".status").textContent = position
      ? `${unit} ${position} of ${last}: ${game.volleys[position - 1].told}`
      : `Before the first of ${last} ${unit.toLowerCase()}s.`;
    part(".scored").hidden = !game.volleys.some((volley) => volley.scores);
    part(".with-heads").hidden = !game.boards[0].heads;
    part(".with-blocked").hidden = !blocked.length;
    part(".with-wrecks").hidden = !game.volleys.some((volley) => volley.wrecks);
    part(".source").textContent = game.source;
  };
  const moves = { first: -Infinity, back: -1, next: 1, last: Infinity };
  for (const [name, step] of Object.entries(moves)) {
    part(`[data-move=${name}]`).addEventListener("click", () => show(slider.valueAsNumber + step));
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  menu.addEventListener("change", () => show(slider.valueAsNumber));
  // Paper cannot be stepped through, so a game that has not been started is printed whole.
  addEventListener("beforeprint", () => show(slider.valueAsNumber || Infinity));
  show(0);
}

document.querySelectorAll(".viewer").forEach(start);
