// Matches the reader's words with a result's text, however either spells a formula or a number of pegs.
const SIGNS = { "−": "-", "–": "-", "—": "-", "≤": "<=", "≥": ">=", "×": "*", "·": "*", "’": "'" };
const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = new RegExp(`\\b(\\d+|${NUMBERS.join("|")})[ -]+(peg|disk|size|cop)[a-z]*`, "g");

// Gives one spelling to "2ⁿ − 1", "2**n - 1" and "2^n-1", and drops capitals and accents.
function plain(text) {
  return text
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ⁺⁻]+/g, (power) => (/[⁺⁻]/.test(power) ? `^(${power})` : `^${power}`))
    .replaceAll("≠", "!=")
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/./g, (character) => SIGNS[character] ?? character)
    .toLowerCase()
    .replaceAll("**", "^")
    .replaceAll("==", "=")
    .replace(/\s*([-+*\/^%<>=!]+)\s*/g, "$1")
    .replace(/(\d)\*([a-z(])/g, "$1$2");
}

// Makes one word of "4 pegs", "four pegs" or "four-peg", so that it does not match a 4 and pegs that stand apart.
function withCountsJoined(text) {
  return text.replace(COUNT, (_, number, noun) => {
    const digits = NUMBERS.includes(number) ? NUMBERS.indexOf(number) : number;
    return ` #${digits}#${noun} `;
  });
}

const searchable = (text) => `${plain(text)} ${withCountsJoined(plain(text))}`;
const searchTerms = (words) => withCountsJoined(plain(words)).split(/\s+/);
