// Sorts and narrows a listing. What the reader has done is kept in the history, so that Back finds the list as it was left.
import { ROWS, SHELVES, gatherSheets, sectionsBelow } from "./gathering.js";
import { compareKeys, sortKey } from "./sorting.js";
import { finds, wordsAsked, wordsIn } from "./words.js";

const box = document.getElementById("narrow");
const status = document.getElementById("narrowed");
const shelves = document.querySelector(SHELVES);
// The sections from sub-folders, which are shown only while the list is narrowed.
const below = document.createElement("div");
const spellings = new WeakMap();
// `sorts` has a column and a direction for each sorted table, by the table's place on the page.
const state = { query: "", sorts: {}, scroll: 0, ...history.state };
const remember = () => history.replaceState(state, "");

// Makes a function that does some fetching once, and says whether it worked. After a failure it tries again.
function once(work) {
  let done;
  return async () => {
    try {
      await (done ??= work());
      return true;
    } catch {
      done = undefined;
      return false;
    }
  };
}

const loadSheets = once(() => gatherSheets(document));
const loadFolders = once(async () => {
  below.append(...(await sectionsBelow(document)));
  addButtons(below);
});

// Unlike `textContent`, this keeps the last word of a line or a cell from the first of the next.
function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const text = [...node.childNodes].map(textOf).join("");
  return node.matches?.("br, dd, div, dt, h2, h3, li, p, td, th") ? ` ${text} ` : text;
}

function hasAll(row, words) {
  if (!spellings.has(row)) spellings.set(row, wordsIn(textOf(row)).map(({ spelling }) => spelling));
  return words.every((word) => spellings.get(row).some((spelling) => finds(word, spelling)));
}

async function narrow() {
  const query = box.value;
  const words = wordsAsked(query);
  const isNarrowed = words.length > 0;
  const loaded = isNarrowed ? await Promise.all([loadSheets(), loadFolders()]) : [];
  if (query !== box.value) return;
  const rows = [...document.querySelectorAll(ROWS)];
  for (const row of rows) row.hidden = !hasAll(row, words);
  for (const section of document.querySelectorAll(".listed")) {
    section.hidden = isNarrowed && !section.querySelector(`:is(${ROWS}):not([hidden])`);
  }
  const isWhole = loaded.every(Boolean);
  below.hidden = !isNarrowed;
  // The theme's own `display` would overrule `hidden`.
  if (shelves) shelves.style.display = isNarrowed && isWhole ? "none" : "";
  const counts = { left: rows.filter((row) => !row.hidden).length, most: rows.length };
  const said = isWhole ? gettext("%(left)s of %(most)s", counts) : gettext("%(left)s of %(most)s on this page. The others could not be loaded", counts);
  status.textContent = isNarrowed ? said : "";
}

const tables = () => [...document.querySelectorAll(".listed table")];

async function sort(table, { column, direction }) {
  if (!(await loadSheets())) status.textContent = gettext("Sorted on this page. The others could not be loaded");
  for (const head of table.tHead.rows[0].cells) head.ariaSort = head.cellIndex === column ? direction : null;
  const way = direction === "ascending" ? 1 : -1;
  const keyed = [...table.tBodies[0].rows].map((row) => ({ row, key: sortKey(textOf(row.cells[column])) }));
  // Blanks go last, whichever way it runs.
  keyed.sort((a, b) => !a.key.length - !b.key.length || way * compareKeys(a.key, b.key));
  table.tBodies[0].append(...keyed.map(({ row }) => row));
}

function addButtons(within) {
  for (const head of within.querySelectorAll(".listed thead th")) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const table = head.closest("table");
      const order = { column: head.cellIndex, direction: head.ariaSort === "ascending" ? "descending" : "ascending" };
      state.sorts[tables().indexOf(table)] = order;
      remember();
      sort(table, order);
    });
  }
}

async function restore() {
  const { scroll } = state;
  box.value = state.query;
  await narrow();
  for (const [place, order] of Object.entries(state.sorts)) {
    // The list may have been built again since.
    const table = tables()[place];
    if (table?.tHead.rows[0].cells[order.column]) await sort(table, order);
  }
  if (scroll) scrollTo(0, scroll);
}

addButtons(document);
([...document.querySelectorAll(".listed")].at(-1) ?? shelves ?? box.parentElement).after(below);
box.parentElement.hidden = false;
box.addEventListener("input", () => {
  state.query = box.value;
  remember();
  narrow();
});
// The browser restores the scroll before the rest of the list has been fetched, when the page is too short for it.
addEventListener("click", (event) => {
  if (!history.state || !event.target.closest("a")) return;
  state.scroll = scrollY;
  remember();
});
if (history.state) restore();
