// Turns what a player rolled into a line for the DM's `bloodied log -`. Nothing leaves the page but by the clipboard.
const ADDED = String.raw`(?<added>(?:[-+]\d{1,3}){0,9})`;
const TOTAL = String.raw`(?:=(?<total>-?\d{1,4}))?`;
// A die or a sum, then Avrae's and Foundry's reports, as reading/headers/pasted.py reads them.
const SHAPES = [
  String.raw`(?<die>\d{1,3})${ADDED}`,
  String.raw`1?d20\((?<die>\d{1,3})\)${ADDED}`,
  String.raw`1?d20${ADDED}=(?<die>\d{1,3})\k<added>`,
].map((shape) => new RegExp(`^${shape}${TOTAL}$`));

const signed = (number) => (number < 0 ? `${number}` : `+${number}`);
const sumOf = (added) => (added.match(/[-+]\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);

// Gives what to tell the player, and the roll if it is one. A roll is always a sum with no spaces, so it needs no
// quotes, and a bare die can't reach the log as a total.
function read(typed, { modifier, skill }) {
  const bare = typed.normalize("NFKC").replace(/[\s*`_]/g, "").toLowerCase().replaceAll("−", "-").replaceAll("+-", "-");
  const example = `12${modifier ? signed(Number(modifier)) : "+3"}`;
  const found = SHAPES.map((shape) => shape.exec(bare)).find(Boolean)?.groups;
  if (!found && modifier) return { words: gettext("Type the number on your d20, or a sum such as %(example)s.", { example }) };
  if (!found) return { words: gettext("Type a sum such as %(example)s.", { example }) };
  const die = Number(found.die);
  if (die < 1 || die > 20) return { words: gettext("A d20 can't show %(die)s. Start with the die alone, as in %(example)s.", { die, example }) };
  const made = die + sumOf(found.added);
  if (found.total && Number(found.total) !== made) return { words: gettext("That makes %(made)s, not %(total)s.", { made, total: found.total }) };
  if (!found.added && !modifier) return { words: gettext("Add your %(skill)s modifier, as in %(die)s+3, or %(die)s+0 if you have none.", { skill, die }) };
  const added = found.added || signed(Number(modifier));
  const differs = modifier && sumOf(added) !== Number(modifier);
  const sheet = differs ? " " + gettext("Your sheet's %(skill)s is %(modifier)s.", { skill, modifier: signed(Number(modifier)) }) : "";
  const total = gettext("The d20 showed %(die)s, so your total is %(total)s.", { die, total: die + sumOf(added) });
  return { roll: `${die}${added}`, words: total + sheet };
}

function readTotal(typed, { lowest, highest }) {
  const bare = typed.normalize("NFKC").trim().replaceAll("−", "-");
  const isPossible = /^-?\d{1,5}$/.test(bare) && Number(bare) >= Number(lowest) && Number(bare) <= Number(highest);
  if (!isPossible) return { words: gettext("Type what the dice alone came to, from %(lowest)s to %(highest)s.", { lowest, highest }) };
  return { roll: `${Number(bare)}`, words: gettext("The dice came to %(total)s.", { total: Number(bare) }) };
}

// A page on plain http has no clipboard, but most browsers will still copy what is selected.
async function copy(line) {
  try {
    await navigator.clipboard.writeText(line.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(line);
    return document.execCommand("copy");
  }
}

for (const box of document.querySelectorAll(".owed")) {
  const form = box.querySelector("form");
  const input = form.querySelector("input");
  const line = box.querySelector("code");
  const slot = line.querySelector("b");
  const status = box.querySelector("[role=status]");
  const placeholder = slot.textContent;

  const show = () => {
    const result = (input.dataset.highest ? readTotal : read)(input.value, input.dataset);
    slot.textContent = result.roll ?? placeholder;
    status.textContent = input.value ? result.words : "";
    input.removeAttribute("aria-invalid");
    return result;
  };

  input.addEventListener("input", show);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { roll, words } = show();
    if (!roll) {
      status.textContent = words;
      input.setAttribute("aria-invalid", "true");
      input.focus();
      return;
    }
    const next = (await copy(line)) ? gettext("The line is copied. Send it to your DM.") : gettext("The line is selected. Copy it, and send it to your DM.");
    status.textContent = `${words} ${next}`;
  });
  form.hidden = false;
}
for (const advice of document.querySelectorAll("[data-owed-advice]")) advice.hidden = !advice.hidden;
