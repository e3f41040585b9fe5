// The search page: its box, its list of results and its place in the history.
import { drawExcerpt, drawTitle } from "./excerpts.js";
import { failures, find, forget } from "./finding.js";

const [input, found, list, more] = ["q", "found", "results", "more"].map((id) => document.getElementById(id));
const root = new URL("../", import.meta.url);
const PAGE = 10;
let latest = 0;

function row(page) {
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("h2")).appendChild(document.createElement("a"));
  link.href = new URL(`.${page.address}`, root);
  drawTitle(link, page);
  drawExcerpt(item.appendChild(document.createElement("p")), page);
  return item;
}

function howMany(pages) {
  return pages ? ngettext("%(num)s page found", "%(num)s pages found", pages) : gettext("No pages found");
}

// `shown` and the scroll are kept in the history, so that Back finds the list as it was left.
async function search(shown = PAGE, scroll = undefined) {
  const [turn, failed, query] = [++latest, failures, input.value.trim()];
  history.replaceState({ shown, scroll }, "", query ? `?q=${encodeURIComponent(query)}` : location.pathname);
  try {
    const results = await find(query);
    const rows = (await Promise.all(results.slice(0, shown).map((read) => read()))).map(row);
    if (failures > failed) throw new Error("not loaded");
    if (turn !== latest) return;
    list.replaceChildren(...rows);
    more.hidden = results.length <= shown;
    found.textContent = query && howMany(results.length);
    if (scroll) scrollTo(0, scroll);
  } catch {
    forget();
    if (turn !== latest) return;
    list.replaceChildren();
    more.hidden = true;
    found.textContent = gettext("The search index could not be loaded. Check the connection, and press Enter to try again.");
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
