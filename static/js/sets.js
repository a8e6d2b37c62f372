// Remembers the set last opened, so that the calculator can send a roll to it.
import { byId, onEachState, store, stored } from "./page.js";

const KEY = "dicecalc.set";

onEachState(() => {
  const opened = byId("this-set") && JSON.parse(byId("this-set").textContent);
  if (opened?.query) store(KEY, { version: 1, ...opened });

  const link = byId("add-to-set");
  const last = stored(KEY);
  if (!link || typeof last?.query !== "string") return;
  const fresh = byId("new-set");
  link.href = `${fresh.pathname}?${new URLSearchParams(last.query)}&${fresh.search.slice(1)}`;
  link.textContent = link.dataset.text + (last.title ? `: ${last.title}` : "");
  link.hidden = false;
});
