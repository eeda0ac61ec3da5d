// Finding the page's elements, and writing to them. Text from a pattern only ever becomes textContent.

/**
 * @template {HTMLElement} Kind
 * @param {string} id @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id @param {string} text */
export function write(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} text */
export const asSentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export function tell(text) {
  write("message", text.trim().split("\n").map(asSentence).join("\n"));
}
