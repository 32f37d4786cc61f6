// Saying things in English or Chinese. In a phrase, `{0}` stands for the first value given.

/** @typedef {[english: string, chinese: string]} Phrase */

/** @type {Map<string, Phrase>} */
const everyPhrase = new Map();

export const isChinese = () => document.documentElement.lang === "zh-CN";

/** @type {(name: string, ...values: (string | number)[]) => string} */
function say(name, ...values) {
  const phrase = everyPhrase.get(name);
  if (!phrase) throw new Error(`there is no phrase named ${name}`);
  return phrase[Number(isChinese())].replace(/\{(\d)\}/g, (_, number) => String(values[number]));
}

/**
 * Makes these phrases known to the HTML, and gives a function that says them.
 * @template {string} Name
 * @param {Record<Name, Phrase>} phrases
 * @returns {(name: Name, ...values: (string | number)[]) => string}
 */
export function phrasebook(phrases) {
  for (const [name, phrase] of Object.entries(phrases)) {
    if (everyPhrase.has(name)) throw new Error(`two phrases are named ${name}`);
    everyPhrase.set(name, phrase);
  }
  return say;
}

/** @type {(chinese: boolean) => void} */
export function setLanguage(chinese) {
  document.documentElement.lang = chinese ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    element.setAttribute(element.matches("textarea") ? "placeholder" : "title", label);
  }
}

/** @type {(number: number | bigint) => string} */
export const grouped = (number) => number.toLocaleString("en");
