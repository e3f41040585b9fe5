// Sorts and narrows a listing. A long one is in several pages, and the others are fetched at the first use.
const box = document.getElementById("narrow");
const status = document.getElementById("narrowed");
const ROWS = ".listed tbody tr, .listed .contents > li";
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
let gathered;

async function gather() {
  const sheets = document.querySelector(".sheets");
  if (!sheets) return;
  const fetched = [...sheets.querySelectorAll("a")].map(async (link) => {
    const response = await fetch(link.href);
    if (!response.ok) throw new Error("not loaded");
    return [...new DOMParser().parseFromString(await response.text(), "text/html").querySelectorAll(ROWS)];
  });
  const rows = (await Promise.all(fetched)).flat();
  document.querySelector(ROWS).parentElement.replaceChildren(...rows);
  sheets.remove();
}

async function whole() {
  try {
    await (gathered ??= gather());
    return "";
  } catch {
    gathered = undefined;
    return " on this page. The others could not be loaded";
  }
}

box.parentElement.hidden = false;
box.addEventListener("input", async () => {
  const caveat = await whole();
  const [words, rows] = [fold(box.value).split(/\s+/), [...document.querySelectorAll(ROWS)]];
  for (const row of rows) row.hidden = !words.every((word) => fold(row.textContent).includes(word));
  for (const group of document.querySelectorAll(".listed")) group.hidden = box.value && !group.querySelector(`:is(${ROWS}):not([hidden])`);
  status.textContent = box.value && `${rows.filter((row) => !row.hidden).length} of ${rows.length}${caveat}`;
});

const compare = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
for (const head of document.querySelectorAll(".listed thead th")) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: head.textContent });
  head.replaceChildren(button);
  button.addEventListener("click", async () => {
    status.textContent = (await whole()).replace(" on", "Sorted on") || status.textContent;
    const way = head.ariaSort === "ascending" ? -1 : 1;
    for (const other of head.parentElement.children) other.ariaSort = null;
    head.ariaSort = way > 0 ? "ascending" : "descending";
    const body = head.closest("table").tBodies[0];
    const cells = [...body.rows].map((row) => [row.cells[head.cellIndex].textContent.trim(), row]);
    // Blanks go last, whichever way it runs.
    body.append(...cells.sort(([a], [b]) => !a - !b || way * compare(a, b)).map(([, row]) => row));
  });
}
