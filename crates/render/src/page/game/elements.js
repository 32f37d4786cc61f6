// Helpers for the document. Strings always go into it as text, never as markup.
import { phrasebook } from "page/game/language.js";

const say = phrasebook({
  copyByHand: ["Copy this: {0}", "请手动复制：{0}"],
});

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * The JSON that the library put in an element.
 * @param {string} id
 */
export const dataById = (id) => JSON.parse(byId(id).textContent);

/**
 * Sets custom properties, for the style sheets to work with.
 * @type {(element: HTMLElement, values: Record<string, string | number>) => void}
 */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
}

/** @type {(tag: string, className: string, ...children: (string | Node)[]) => HTMLElement} */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * A button that is not usable looks so and ignores clicks, but keeps the keyboard's focus.
 * @type {(id: string, isUsable: boolean) => void}
 */
export function enable(id, isUsable) {
  byId(id).ariaDisabled = String(!isUsable);
}

/** @type {(id: string, action: () => void) => void} */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    if (byId(id).ariaDisabled !== "true") action();
  });
}

/**
 * A box has several lines so that pasted ones stay apart, but Enter still submits it.
 * @type {(id: string, action: (text: string) => void) => void}
 */
export function onSubmit(id, action) {
  const box = /** @type {HTMLTextAreaElement} */ (byId(id));
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action(box.value.trim());
  };
  box.form?.addEventListener("submit", submit);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
  });
}

/**
 * Puts a message in the slot beside its cause. It stays until the user next changes something.
 * @type {(id: string, message: string) => void}
 */
export function tell(id, message) {
  byId(id).textContent = message;
}

export function clearMessages() {
  for (const slot of document.querySelectorAll(".message")) slot.textContent = "";
}

/** @type {(text: string, slot: string, message: string) => Promise<void>} */
export async function copy(text, slot, message) {
  try {
    await navigator.clipboard.writeText(text);
    tell(slot, message);
  } catch {
    tell(slot, say("copyByHand", text));
  }
}
