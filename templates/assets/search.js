const [input, found, list, more] = ["q", "found", "results", "more"].map((id) => document.getElementById(id));
const root = new URL("../", import.meta.url);
const PAGE = 10;
let tries = 0;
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

// Pagefind takes a failed request for an empty answer, so failures are counted here.
let failures = 0;
const plainFetch = fetch;
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(() => undefined);
  if (response?.ok) return response;
  failures++;
  throw new Error("not loaded");
};

const PLAIN = { ø: "o", ł: "l", ß: "ss", æ: "ae", œ: "oe", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h" };
const fold = (word) => word.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/[øłßæœđðþıħ]/g, (letter) => PLAIN[letter]);
const wordsOf = (query) => query.toLowerCase().replace(/['’]s\b/g, "").match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

// The index is fetched only once there is something to look for.
async function load() {
  const folder = new URL("pagefind/", root);
  // A browser remembers a failed import, so each try has its own address.
  const [pagefind, list] = await Promise.all([import(`${folder}pagefind.js?${++tries}`), fetch(`${folder}words.txt`, { cache: "no-cache" })]);
  await pagefind.options({ noWorker: true, basePath: folder.pathname });
  const vocabulary = (await list.text()).split("\n").map((word) => [fold(word), word]);
  const find = async (query) => (await pagefind.search(query)).results;
  return { find, preload: pagefind.preload, vocabulary };
}

// The pages that hold a word, an inflection of it, or a longer word that it begins, and how the site spells it.
// In quotes Pagefind matches a word and its inflections. Without them it would settle for "the" in "Theron".
async function pagesWith(word, { find, preload, vocabulary }) {
  const folded = fold(word);
  const longer = vocabulary.filter(([plain]) => plain.startsWith(folded)).map(([, spelled]) => spelled);
  const isUnspaced = /[\u3040-\u9fff]/.test(word);
  const beginsMany = word.length <= 2 && longer.length > 20;
  // Then one search will do, but it sees only the pieces of the index that have been fetched.
  if (beginsMany) await preload(longer.join(" "));
  const queries = isUnspaced || beginsMany ? [word] : [...new Set([word, ...longer])].map((one) => `"${one}"`);
  const results = (await Promise.all(queries.map(find))).flat();
  const spelled = longer.some((one) => one.startsWith(word)) ? word : (longer[0] ?? word);
  return { spelled, pages: new Map(results.reverse().map((result) => [result.id, result])) };
}

async function lookUp(query) {
  const loaded = await (index ??= load());
  const words = await Promise.all(wordsOf(query).map((word) => pagesWith(word, loaded)));
  if (!words.length) return [];
  // The very phrase comes first, and then Pagefind's ranking.
  const phrase = words.map(({ spelled }) => spelled).join(" ");
  const ranked = [...(words.length > 1 ? await loaded.find(`"${phrase}"`) : []), ...(await loaded.find(phrase)), ...words[0].pages.values()];
  const seen = new Set();
  return ranked.filter(({ id }) => words.every(({ pages }) => pages.has(id)) && !seen.has(id) && seen.add(id));
}

// `shown` and the scroll are kept in the history, so that Back finds the list as it was left.
async function search(shown = PAGE, scroll = undefined) {
  const [turn, failed, query] = [++latest, failures, input.value.trim()];
  history.replaceState({ shown, scroll }, "", query ? `?q=${encodeURIComponent(query)}` : location.pathname);
  try {
    const results = query ? await lookUp(query) : [];
    const rows = (await Promise.all(results.slice(0, shown).map((result) => result.data()))).map(row);
    if (failures > failed) throw new Error("not loaded");
    if (turn !== latest) return;
    list.replaceChildren(...rows);
    more.hidden = results.length <= shown;
    found.textContent = query && `${results.length || "No"} ${results.length === 1 ? "page" : "pages"} found`;
    if (scroll) scrollTo(0, scroll);
  } catch {
    index = undefined;
    if (turn !== latest) return;
    list.replaceChildren();
    more.hidden = true;
    found.textContent = "The search index could not be loaded. Check the connection, and press Enter to try again.";
  }
}

input.addEventListener("input", () => search());
input.form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
more.addEventListener("click", () => search(history.state.shown + PAGE));
list.addEventListener("click", () => history.replaceState({ ...history.state, scroll: scrollY }, ""));
input.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (input.value) search(history.state?.shown, history.state?.scroll);
