// The last rolls, kept in this browser alone. The stored format is in docs/architecture.md.
import { byId, dataIn, on, onEachState, setValue, store, stored } from "./page.js";

const KEY = "dicecalc.history";
const MOST = 50;
const IN_SUMMARY = 6;
const format = new Intl.NumberFormat(document.documentElement.lang).format;
let recorded = null;

function load() {
  const rolls = stored(KEY)?.rolls;
  return Array.isArray(rolls) ? rolls.filter((each) => typeof each?.roll === "string") : [];
}

function save(rolls) {
  store(KEY, { version: 1, rolls: rolls.slice(0, MOST) });
}

/** Such as `Attack 1d20+5: [12] + 5 = 17`. */
export function asText(roll, text) {
  const [dice, ...name] = roll.split(" # ");
  return `${name.join(" # ")} ${dice}: ${text}`.trim();
}

function item({ roll, text }, index) {
  const row = byId("history-item").content.cloneNode(true);
  const [words, again] = row.querySelectorAll("span, button");
  words.textContent = asText(roll, text);
  words.id = `earlier-${index}`;
  again.id = `again-${index}`;
  again.dataset.roll = roll;
  again.setAttribute("aria-describedby", words.id);
  return row;
}

function draw() {
  const rolls = load();
  const focused = byId("history-list").contains(document.activeElement);
  byId("history-list").replaceChildren(...rolls.map(item));
  if (focused) byId("again-0")?.focus({ preventScroll: true });
  const onTable = dataIn(byId("result"))?.results.length ?? 0;
  const earlier = rolls.slice(onTable, onTable + IN_SUMMARY);
  byId("earlier").textContent = earlier.map(({ total }) => format(total)).join(" · ");
  byId("clear-history").hidden = !rolls.length;
}

function record() {
  const outcome = byId("result").firstElementChild;
  if (outcome && outcome !== recorded) {
    const { roll, results } = dataIn(outcome);
    save([...results.map((result) => ({ roll, ...result })).reverse(), ...load()]);
  }
  recorded = outcome;
  draw();
}

if (byId("history")) {
  onEachState(record);
  addEventListener("storage", draw);
  on("click", "#clear-history", () => {
    save([]);
    draw();
    byId("history").querySelector("summary").focus();
  });
  on("click", "#history [data-roll]", (button) => {
    const form = document.querySelector("form[data-again]");
    const field = form.querySelector("[data-again-field]");
    // The target and the named results were set for the roll in the form, not for another.
    const leftovers = field.value === button.dataset.roll ? ["times"] : ["times", "target", "bands"];
    for (const name of leftovers) {
      if (form.elements[name]) form.elements[name].value = name === "times" ? 1 : "";
    }
    setValue(field, button.dataset.roll);
    form.requestSubmit();
  });
}
