/** @import { SetText } from "./typesetter.js" */
import { followScroll, revealHeading } from "../content/viewport.js";
import { labelOf, pageCalled } from "../shared/pages.js";
import { byId, inputById } from "../ui/dom.js";

/** Shows the page being read, and goes to one that is typed. @param {SetText} text @param {AbortSignal} signal */
export function setUpPageField({ page: document, marks }, signal) {
  const [form, field] = [byId("page-form"), inputById("page")];
  const pages = [...marks.keys()];
  form.hidden = pages.length === 0;
  if (form.hidden) return;
  byId("last-page").textContent = `of ${labelOf(document.pages?.at(-1) ?? null)}`;
  let current = pages[0];
  const show = () => {
    if (field.matches(":focus")) return;
    field.value = labelOf(current);
    field.setCustomValidity("");
  };
  /** @param {number} index */
  const follow = (index) => {
    current = pages[index];
    show();
  };
  followScroll([...marks.values()], follow, signal);

  /** @param {Event} event */
  const go = (event) => {
    event.preventDefault();
    const page = pageCalled({ ...document, pages }, field.value);
    if (page) {
      current = page;
      revealHeading(marks.get(page));
      return field.blur();
    }
    field.setCustomValidity(`The pages with text run from ${labelOf(pages[0])} to ${labelOf(pages.at(-1) ?? null)}.`);
    field.reportValidity();
  };
  form.addEventListener("submit", go, { signal });
  field.addEventListener("input", () => field.setCustomValidity(""), { signal });
  field.addEventListener("blur", show, { signal });
  field.addEventListener("focus", () => field.select(), { signal });
}
