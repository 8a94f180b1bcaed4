"use strict";

// Lays out the headings and cells of a board, and returns the cells row by row.
function layOut(board, rows, columns) {
  const add = (className, text) =>
    board.appendChild(Object.assign(document.createElement("div"), { className, textContent: text }));
  board.style.setProperty("--rows", rows + 1);
  board.style.setProperty("--columns", columns + 1);
  const cells = [];
  for (let column = 0; column <= columns; column++) add("heading", column || "");
  for (let row = 0; row < rows; row++) {
    add("heading", String.fromCharCode(65 + row));
    for (let column = 0; column < columns; column++) cells.push(add("cell", ""));
  }
  return cells;
}

// Draws a game after `position` volleys, with the scores that the strategy has for the next one.
function draw(cells, columns, game, position) {
  const scores = game.volleys[position]?.scores ?? "";
  cells.forEach((cell, index) => {
    cell.className = "cell";
    cell.textContent = "";
    cell.style.setProperty("--level", scores[index] ?? 0);
  });
  for (const ship of game.ships) {
    for (const index of ship) {
      const sides = { top: -columns, bottom: columns, left: -1, right: 1 };
      for (const [side, step] of Object.entries(sides)) {
        const isEdge = Math.abs(step) !== columns && Math.floor(index / columns) !== Math.floor((index + step) / columns);
        cells[index].classList.toggle(side, isEdge || !ship.includes(index + step));
      }
    }
  }
  const afloat = new Set(game.ships.flat());
  game.volleys.slice(0, position).forEach((volley, number) => {
    for (const index of volley.cells) {
      cells[index].classList.add(afloat.has(index) ? "hit" : "miss");
      cells[index].classList.toggle("latest", number === position - 1);
      cells[index].textContent = afloat.has(index) ? "×" : "•";
    }
  });
}

function start(viewer) {
  const { rows, columns, unit, games } = JSON.parse(viewer.dataset.games);
  const part = (selector) => viewer.querySelector(selector);
  const [cells, menu, slider] = [layOut(part(".board"), rows, columns), part("select"), part("input")];
  games.forEach((game) => menu.add(new Option(game.name)));
  menu.selectedIndex = Math.max(0, games.findIndex((game) => game.volleys[0]?.scores));

  const show = (wanted) => {
    const game = games[menu.selectedIndex];
    const last = game.volleys.length;
    const position = Math.max(0, Math.min(last, wanted));
    slider.max = last;
    slider.value = position;
    draw(cells, columns, game, position);
    part(".status").textContent = position
      ? `${unit} ${position} of ${last}: ${game.volleys[position - 1].told}`
      : `Before the first of ${last} ${unit.toLowerCase()}s.`;
    part(".scored").hidden = !game.volleys.some((volley) => volley.scores);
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
