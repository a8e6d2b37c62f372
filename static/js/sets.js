// Remembers the sets last opened, to go back to one or to send it a roll from the calculator.
import { byId, onEachState, store, stored } from "./page.js";

const KEY = "dicecalc.sets";
const MOST = 3;
let before = null; // The sets as they were when this page opened, so that edits add no more.

function load() {
  const sets = stored(KEY)?.sets;
  return Array.isArray(sets) ? sets.filter((each) => typeof each?.query === "string") : [];
}

function remember(opened) {
  before ??= load().filter(({ title }) => title !== opened.title);
  const others = before.filter(({ title }) => title !== opened.title);
  store(KEY, { version: 1, sets: [opened, ...others].slice(0, MOST) });
}

function offer(place, address) {
  const links = load().map(({ title, query }) =>
    Object.assign(document.createElement("a"), {
      href: address(new URLSearchParams(query)),
      textContent: place.dataset.text + (title ? `: ${title}` : ""),
    }),
  );
  place.replaceChildren(...links);
  place.hidden = !links.length;
}

onEachState(() => {
  const opened = JSON.parse(byId("this-set")?.textContent ?? "null");
  if (opened?.query) remember(opened);
  if (byId("recent-sets")) offer(byId("recent-sets"), (query) => `?${query}`);
  const fresh = byId("new-set");
  if (!fresh) return;
  offer(byId("add-to-set"), (query) => `${fresh.pathname}?${query}&${fresh.search.slice(1)}#editor`);
});
