const [input, found, list, more] = ["q", "found", "results", "more"].map((id) => document.getElementById(id));
const root = new URL("../", import.meta.url);
let waiting = [];
let latest = 0;
let index;

// In the DM's view, the index has each secret word in ⟦these⟧. `pieces` are plain and matched text by turns.
function fill(element, pieces) {
  let into = element;
  pieces.forEach((piece, i) => {
    for (const words of piece.split(/([⟦⟧])/)) {
      if (words === "⟦") into = element.appendChild(Object.assign(document.createElement("span"), { className: "secret" }));
      else if (words === "⟧") into = element;
      else if (words) into.append(i % 2 ? Object.assign(document.createElement("mark"), { textContent: words }) : words);
    }
  });
}

function row({ raw_url, meta, excerpt }) {
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("h2")).appendChild(document.createElement("a"));
  link.href = new URL(`.${raw_url}`, root);
  fill(link, [meta.title.replaceAll("⟧ ⟦", " ")]);
  const text = item.appendChild(document.createElement("p"));
  // Of the excerpt's markup, only Pagefind's own <mark> is kept. The rest is the DM's text.
  const pieces = excerpt.replaceAll("⟧ ⟦", " ").split(/<\/?mark>/);
  fill(text, pieces.map((piece) => piece.replaceAll("&lt;", "<").replaceAll("&gt;", ">")));
  return item;
}

async function nextRows() {
  const pages = await Promise.all(waiting.splice(0, 10).map((result) => result.data()));
  more.hidden = !waiting.length;
  return pages.map(row);
}

// The index is fetched only once there is something to look for. A long campaign's comes in several parts.
async function load() {
  const folder = new URL("pagefind/", root);
  const [pagefind, list] = await Promise.all([import(`${folder}pagefind.js`), fetch(`${folder}parts.json`, { cache: "no-cache" })]);
  const parts = await list.json();
  await pagefind.options({ mergeFilter: { part: "first" } });
  await pagefind.init();
  for (const part of parts) await pagefind.mergeIndex(folder.pathname + part, { mergeFilter: { part } });
  return (query) => Promise.all(["first", ...parts].map(async (part) => (await pagefind.search(query, { filters: { part } })).results));
}

const wordsOf = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];

// Where a part lacks a word, Pagefind settles for a stump of it, such as "in" for "inkwells". One result tells.
async function hasEveryWord([best], query) {
  if (!best) return false;
  const { content, locations, meta } = await best.data();
  const words = content.split(/\s+/);
  const matched = wordsOf(`${meta.title} ${locations.map((i) => words[i]).join(" ")}`);
  return wordsOf(query).filter((word) => word.length > 2).every((word) => matched.some((other) => other.startsWith(word.slice(0, Math.max(3, word.length - 4)))));
}

async function lookUp(query) {
  const parts = await (await (index ??= load()))(query);
  const good = await Promise.all(parts.map((part) => hasEveryWord(part, query)));
  const exact = good.includes(true);
  return { exact, results: parts.filter((_, i) => good[i] || !exact).flat().sort((a, b) => b.score - a.score) };
}

async function search() {
  const turn = ++latest;
  const query = input.value.trim();
  history.replaceState(null, "", query ? `?q=${encodeURIComponent(query)}` : location.pathname);
  try {
    const { exact, results } = query ? await lookUp(query) : { results: [] };
    if (turn !== latest) return;
    waiting = [...results];
    const rows = await nextRows();
    if (turn !== latest) return;
    list.replaceChildren(...rows);
    const count = exact ? `${results.length} ${results.length === 1 ? "page" : "pages"} found` : "No pages found";
    found.textContent = query && count + (results.length && !exact ? ". These come nearest:" : "");
  } catch {
    found.textContent = "The search index could not be loaded. Reload the page to try again.";
  }
}

input.addEventListener("input", search);
input.form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", async () => list.append(...(await nextRows())));
input.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (input.value) search();
