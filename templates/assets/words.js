// What a word is, for search and for narrowing a list. generator/site/search/words.py says the same for the index.
//
// A word is a run of letters and digits, with their accents. It goes on over an apostrophe, as in K'thara, and over a
// point, comma or slash between digits, as in 3.5. Anything else ends it.
const MOST_STARTS = 12;

// Thai, Lao, Burmese and Khmer, and then Japanese and Chinese. They put no space between words.
const UNSPACED_ALPHABETS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff";
const UNSPACED = `${UNSPACED_ALPHABETS}\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{3ffff}`;
const APOSTROPHES = "'’‘ʼʻ´";
const FRACTIONS = "¼-¾⅐-⅞";
const INVISIBLE = "\xad\u200b-\u200d\u2060\ufeff";
const ATTACHED = `(?=[\u0300-\uffff])\\p{M}|[${INVISIBLE}]`;
const LETTER = `(?![${UNSPACED}${APOSTROPHES}${FRACTIONS}])[\\p{L}\\p{N}]`;
const UNSPACED_LETTER = `(?=[\\p{L}\\p{N}])[${UNSPACED}]`;
// A digit takes the point that follows it, since Safari before 16.4 can't look behind.
const STEP = `[0-9][.,/](?=[0-9])|${LETTER}`;
const SPACED_WORD = `(?:${STEP})(?:[${APOSTROPHES}]?(?:${STEP})|${ATTACHED})*`;
const WORD = new RegExp(`${SPACED_WORD}|${UNSPACED_LETTER}(?:${UNSPACED_LETTER}|${ATTACHED})*|[${FRACTIONS}]`, "gu");
// Accents, the vowel points of Hebrew and Arabic, and variation selectors.
const OPTIONAL = new RegExp(`[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f${INVISIBLE}]`, "gu");
const APOSTROPHE = new RegExp(`[${APOSTROPHES}]`, "g");
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const IS_UNSPACED_ALPHABET = new RegExp(`^[${UNSPACED_ALPHABETS}]`, "u");
const PLAIN = { ø: "o", ł: "l", ß: "ss", æ: "ae", œ: "oe", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h" };

export const isUnspaced = (spelling) => IS_UNSPACED.test(spelling);

// A word in small letters, with no accents and one kind of apostrophe.
function spell(word) {
  const small = word.replace(APOSTROPHE, "'").normalize("NFKD").toLowerCase();
  return small.replace(OPTIONAL, "").replaceAll("ς", "σ").replaceAll("⁄", "/").normalize("NFC");
}

// Each word of a text: its spelling, and where it starts and ends.
export function wordsIn(text) {
  const words = [...text.matchAll(WORD)].map((match) => ({
    spelling: spell(match[0]),
    start: match.index,
    end: match.index + match[0].length,
  }));
  return words.filter(({ spelling }) => spelling);
}

// A term as someone might type it in a hurry: "kthara" for K'thara, "1200" for 1,200 and "bjorn" for Bjørn.
export function loosely(term) {
  const joined = term.replace(/'|,(?=\d{3})/g, "");
  return joined.replace(/[øłßæœđðþıħ]/g, (letter) => PLAIN[letter]);
}

// It takes four letters of an alphabet to be as rare as two ideographs.
const windowLength = (spelling) => (IS_UNSPACED_ALPHABET.test(spelling) ? 4 : 2);
const withoutPossessive = (spelling) => spelling.replace(/'s$/, "");

// The terms by which a word is found: itself, and what follows each of its joints, with and without a possessive.
// Where there are no spaces, a word may begin at any letter.
export function termsOf(spelling) {
  if (isUnspaced(spelling)) {
    const letters = [...spelling];
    const length = windowLength(spelling);
    return letters.map((_, start) => letters.slice(start, start + length).join(""));
  }
  const owner = withoutPossessive(spelling);
  const starts = [0, ...[...owner.matchAll(/['.,/](?=.)/g)].map((joint) => joint.index + 1)];
  return starts.slice(0, MOST_STARTS).flatMap((start) => [spelling.slice(start), owner.slice(start)]).filter(Boolean);
}

// The spellings of the words that a query asks for.
export const wordsAsked = (query) => wordsIn(query).map(({ spelling }) => withoutPossessive(spelling));

// What must each begin a term of a page, for that page to have a word of a query.
export function termsAsked(word) {
  if (!isUnspaced(word)) return [word];
  const whole = termsOf(word).filter((term) => [...term].length === windowLength(word));
  return whole.length ? whole : [word];
}

// Whether a word of a query finds a word of a text, apart from inflections.
export function finds(word, spelling) {
  if (isUnspaced(word)) return spelling.includes(word);
  const start = loosely(word);
  return termsOf(spelling).some((term) => loosely(term).startsWith(start));
}
