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
  if (!found) return { words: `Type ${modifier ? "the number on your d20, or " : ""}a sum such as ${example}.` };
  const die = Number(found.die);
  if (die < 1 || die > 20) return { words: `A d20 can't show ${die}. Start with the die alone, as in ${example}.` };
  const made = die + sumOf(found.added);
  if (found.total && Number(found.total) !== made) return { words: `That makes ${made}, not ${found.total}.` };
  if (!found.added && !modifier) return { words: `Add your ${skill} modifier, as in ${die}+3, or ${die}+0 if you have none.` };
  const added = found.added || signed(Number(modifier));
  const differs = modifier && sumOf(added) !== Number(modifier);
  const sheet = differs ? ` Your sheet's ${skill} is ${signed(Number(modifier))}.` : "";
  return { roll: `${die}${added}`, words: `The d20 showed ${die}, so your total is ${die + sumOf(added)}.${sheet}` };
}

function readTotal(typed, { lowest, highest }) {
  const bare = typed.normalize("NFKC").trim().replaceAll("−", "-");
  const isPossible = /^-?\d{1,5}$/.test(bare) && Number(bare) >= Number(lowest) && Number(bare) <= Number(highest);
  if (!isPossible) return { words: `Type what the dice alone came to, from ${lowest} to ${highest}.` };
  return { roll: `${Number(bare)}`, words: `The dice came to ${Number(bare)}.` };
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
    const next = (await copy(line)) ? "The line is copied. Send it to your DM." : "The line is selected. Copy it, and send it to your DM.";
    status.textContent = `${words} ${next}`;
  });
  form.hidden = false;
}
for (const advice of document.querySelectorAll("[data-owed-advice]")) advice.hidden = !advice.hidden;
