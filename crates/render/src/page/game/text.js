// Typed text, cleaned as the library's tokenizer cleans it.

const MOST_QUOTED_CHARACTERS = 60;

/** What is wrong with some typed text, in the page's language. */
export class Complaint extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message.replace(/^[a-z]/, (letter) => letter.toUpperCase()));
  }
}

/**
 * The result of reading something, or the complaint about it.
 * @template T
 * @param {() => T} read
 * @returns {T | Complaint}
 */
export function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Complaint) return error;
    throw error;
  }
}

/**
 * Undoes what an input method or a word processor makes of ASCII.
 * @type {(text: string) => string}
 */
export const folded = (text) =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/[’′]/g, "'")
    .replace(/、/g, ",")
    .replace(/[\s\u200b\u200e\u200f\u2060]/g, " ");

/**
 * A `/` is a word of its own.
 * @type {(text: string) => string[]}
 */
export const wordsOf = (text) => folded(text).match(/\/|[^ ,/]+/g) ?? [];

/** @type {(text: string, most: number) => string} */
export function shortened(text, most) {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most).join("")}…` : text;
}

/** @type {(text: string) => string} */
export const quoted = (text) => `“${shortened(text, MOST_QUOTED_CHARACTERS)}”`;
