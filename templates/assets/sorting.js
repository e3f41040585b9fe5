// The order of a column's cells. Figures go by their value wherever they stand, and sums of money by their worth.
const language = document.documentElement.lang;
const compareText = new Intl.Collator(language).compare;
const COPPER = { ad: 1000000, pp: 10000, gp: 100, sp: 10, cp: 1 };

// Before three digits, a point or a comma groups thousands, unless it is this language's decimal mark.
const decimalMark = new Intl.NumberFormat(language).formatToParts(0.5).find(({ type }) => type === "decimal").value;
const GROUPING = `[${",.'’ ".replace(decimalMark, "")}]`;
const GROUPED = `[1-9]\\d{0,2}(?:${GROUPING}\\d{3}(?!\\d))+`;
// Three figures with slashes or points between them are a date.
const DATE = "\\d+[./]\\d+[./]\\d+";
const FRACTION = "(?:(?<whole>\\d+) )?(?<above>\\d+)/(?<below>[1-9]\\d*)(?![\\d/])";
const DECIMAL = `(?<units>${GROUPED}|(?!${DATE})\\d+)(?:[.,](?<decimals>\\d+))?`;
const COIN = `(?: ?(?<coin>${Object.keys(COPPER).join("|")})\\b)?`;
const FIGURE = new RegExp(`(?:${FRACTION}|${DECIMAL}|(?<date>${DATE}))${COIN}`, "g");

// The values in what FIGURE has matched: one, or the three of a date.
function valuesOf({ whole, above, below, units, decimals, date, coin }) {
  if (date) return date.split(/[./]/).map(Number);
  const value = above ? Number(whole ?? 0) + above / below : Number(`${units.replace(/\D/g, "")}.${decimals ?? 0}`);
  // Counted in gold, since that is what a bare figure in a column of prices means.
  return [coin ? (value * COPPER[coin]) / COPPER.gp : value];
}

// The months' names, in full and in short, in the site's language and in English.
const MONTHS = new Map();
for (const tongue of ["en", "en-GB", language]) {
  for (const month of ["long", "short"]) {
    // Beside a day, a month's name may take another case.
    for (const day of [undefined, "numeric"]) {
      const format = new Intl.DateTimeFormat(tongue, { month, day });
      for (let n = 0; n < 12; n++) {
        const name = format.formatToParts(new Date(2000, n, 15)).find(({ type }) => type === "month").value;
        MONTHS.set(name.toLowerCase().replace(".", ""), n + 1);
      }
    }
  }
}
const WRITTEN_DATES = [
  /^(?<day>\d\d?)(?:st|nd|rd|th|er|\.)? (?:de )?(?<month>\p{L}+)\.?,? (?:de )?(?<year>\d{4})$/u,
  /^(?<month>\p{L}+)\.? (?:(?<day>\d\d?)(?:st|nd|rd|th)?,? )?(?<year>\d{4})$/u,
  /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/,
];

// The year, month and day, if the whole text is a date.
function dateKey(text) {
  for (const form of WRITTEN_DATES) {
    const { day, month, year } = text.match(form)?.groups ?? {};
    const place = MONTHS.get(month) ?? Number(month);
    if (place) return [Number(year), place, Number(day ?? 0)];
  }
  return undefined;
}

// A cell's text as a list of words and numbers, for `compareKeys`.
export function sortKey(cell) {
  // The space keeps 1½ from becoming 11/2.
  const spaced = cell.replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2");
  const text = spaced.normalize("NFKC").replaceAll("⁄", "/").replace(/\s+/g, " ").toLowerCase().trim();
  const date = dateKey(text);
  if (date) return date;
  const key = [];
  let end = 0;
  let lastCoin;
  for (const match of text.matchAll(FIGURE)) {
    const before = text.slice(end, match.index);
    const [value, ...others] = valuesOf(match.groups);
    // A hyphen that follows a letter or a digit is no minus sign.
    const [sign] = text.slice(Math.max(match.index - 2, 0), match.index).match(/(?:^|[ (])[-−–+]$/) ?? [""];
    const words = before.slice(0, sign ? -1 : undefined).trim();
    if (lastCoin && match.groups.coin && /^,? ?$/.test(before)) {
      // The silver of "3 gp 5 sp" belongs to the same sum.
      key[key.length - 1] += key.at(-1) < 0 ? -value : value;
    } else {
      if (words) key.push(words);
      key.push(sign && !sign.endsWith("+") ? -value : value, ...others);
    }
    end = match.index + match[0].length;
    lastCoin = match.groups.coin;
  }
  const rest = text.slice(end).trim();
  if (rest) key.push(rest);
  return key;
}

function compareParts(a, b) {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return typeof a === "number" ? a - b : compareText(a, b);
}

export function compareKeys(a, b) {
  for (let i = 0; i < Math.min(a.length, b.length); i++) {
    const order = compareParts(a[i], b[i]);
    if (order) return order;
  }
  return a.length - b.length;
}
