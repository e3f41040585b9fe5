const [input, found, list, more] = ["q", "found", "results", "more"].map((id) => document.getElementById(id));
const root = new URL("../", import.meta.url);
let waiting = [];
let latest = 0;
let index;

function row({ raw_url, meta, excerpt }) {
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("h2")).appendChild(document.createElement("a"));
  link.href = new URL(`.${raw_url}`, root);
  link.textContent = meta.title;
  const text = item.appendChild(document.createElement("p"));
  // Of the excerpt's markup, only Pagefind's own <mark> is kept. The rest is the DM's text.
  excerpt.split(/<\/?mark>/).forEach((piece, i) => {
    const words = piece.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
    text.append(i % 2 ? Object.assign(document.createElement("mark"), { textContent: words }) : words);
  });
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
  const [pagefind, parts] = await Promise.all([import(`${folder}pagefind.js`), fetch(`${folder}parts.json`, { cache: "no-cache" })]);
  await pagefind.init();
  for (const part of await parts.json()) await pagefind.mergeIndex(folder.pathname + part);
  return pagefind;
}

async function search() {
  const turn = ++latest;
  const query = input.value.trim();
  history.replaceState(null, "", query ? `?q=${encodeURIComponent(query)}` : location.pathname);
  try {
    const results = query ? (await (await (index ??= load())).search(query)).results : [];
    if (turn !== latest) return;
    waiting = [...results];
    const rows = await nextRows();
    if (turn !== latest) return;
    list.replaceChildren(...rows);
    found.textContent = query && `${results.length || "No"} ${results.length === 1 ? "page" : "pages"} found`;
  } catch {
    found.textContent = "The search index could not be loaded. Reload the page to try again.";
  }
}

input.addEventListener("input", search);
input.form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", async () => list.append(...(await nextRows())));
input.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (input.value) search();
