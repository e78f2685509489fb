// The line in a card that names a kept page that explained the term. See content/card.js.

import { request } from "../shared/client.js";
import { el, fill, link, webAddress } from "../ui/dom.js";

const { keys, language, page, scheme } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
// A frame is transparent only in its embedder's colour scheme.
document.documentElement.style.colorScheme = scheme;
const asking = request("notebook/explained", { keys, language, page }, new AbortController().signal);
const [place] = (await asking.catch(() => null))?.places ?? [];
if (place) {
  const { title, url, topic, quote } = place;
  document.body.title = `“${quote}”\n${title}, in ${topic}`;
  fill(document.body, "Explained in ", webAddress(url) ? link(title, url) : el("cite", {}, title));
}
