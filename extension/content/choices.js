// The meanings that the reader has settled on. They are kept in memory, for each address that this frame has had.

/** @import { Choice } from "../shared/types.js" */

/** @type {Map<string, Map<string, Choice | null>>} */
const byPlace = new Map();

/** @param {string} key @param {Choice | null} choice null takes it back */
export function chooseHere(key, choice) {
  byPlace.set(currentPlace(), new Map(choicesHere()).set(key, choice));
}

export function choicesHere() {
  return [...(byPlace.get(currentPlace()) ?? [])];
}

/** The address, without an anchor: many pages rewrite that as they scroll. A route such as `#/page` is kept. */
export function currentPlace() {
  return location.href.replace(/#(?![/!]).*/, "");
}
