// Forms that follow their fields: when to ask the server, and what to do around a swap.
import { byId, notify, on, onEachState, setValue } from "./page.js";

const TYPING_PAUSE = 200;
let waiting = null; // A form whose change has not been sent yet, and its timer.
let refreshing = null;
let focusNext = null;
let hasFault = false;

function cancel() {
  clearTimeout(waiting?.timer);
  waiting = null;
}

function refresh(form) {
  cancel();
  const method = form.dataset.refreshes || "GET";
  const request = htmx.ajax(method, location.pathname, { source: form }).finally(() => {
    if (refreshing === request) refreshing = null;
  });
  refreshing = request;
}

/** A promise if the page has yet to catch up with its form, and otherwise null. */
export function catchingUp() {
  if (waiting) refresh(waiting.form);
  return refreshing;
}

on("input", "form[data-refreshes]", (form, { target }) => {
  if (!target.name) return;
  cancel();
  // An answer on its way is about older settings, and would overwrite these.
  htmx.trigger(form, "htmx:abort");
  const isTyped = target.type === "text";
  waiting = { form, timer: setTimeout(() => refresh(form), isTyped ? TYPING_PAUSE : 0) };
});

document.addEventListener(
  "submit",
  ({ submitter }) => {
    cancel();
    focusNext = document.activeElement.dataset.thenFocus ?? submitter?.dataset.thenFocus;
  },
  true,
);

// A double click would also hit the button that moves up into this one's place.
on("click", "[data-once]", (_, event) => event.detail > 1 && event.preventDefault());

on("keydown", "[data-enter-refreshes]", ({ form }, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  refresh(form);
});

// A suggested value goes into the field that its box describes.
on("click", "[data-fill]", (link, event) => {
  const box = link.closest("div[id]")?.id;
  const input = document.querySelector(`[aria-describedby~="${box}"], [data-filled-by="${box}"]`);
  if (!input) return;
  event.preventDefault();
  if (!link.id) input.focus();
  setValue(input, link.dataset.fill);
  input.form.querySelector("[data-saves]")?.click();
});

function unfold({ hash }) {
  byId(hash.slice(1))?.closest("details")?.setAttribute("open", "");
}

on("click", 'a[href^="#"]', unfold);
unfold(location);

// The link must not leave the last keystroke behind.
on("click", "#languages a", async (link, event) => {
  const behind = catchingUp();
  if (!behind) return;
  event.preventDefault();
  await behind;
  location.href = document.querySelector(`#languages [lang="${link.lang}"]`).href;
});

function reportFault(kind) {
  hasFault = true;
  document.body.classList.add("out-of-date");
  notify(byId("notice").dataset[kind], { stays: true });
}

document.addEventListener("htmx:error", () => reportFault("offline"));
document.addEventListener("htmx:response:error", ({ detail }) => {
  const kinds = { 413: "large", 502: "offline", 503: "busy", 504: "offline" };
  reportFault(kinds[detail.ctx.response.status] ?? "fault");
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.response.status >= 400) return;
  if (hasFault) notify("");
  hasFault = false;
  document.body.classList.remove("out-of-date");
  if (ctx.title) {
    document.title = ctx.title;
    history.replaceState(null, "", byId("address").dataset.address);
  }
  if (focusNext) byId(focusNext)?.focus();
  focusNext = null;
});

// A result goes when the settings that it was rolled with do.
onEachState(() => {
  const { settings, verdicts } = byId("address").dataset;
  for (const part of document.querySelectorAll("[data-belongs-to]")) {
    if ([settings, verdicts].includes(part.dataset.belongsTo)) continue;
    if (part.matches(".verdicts")) part.remove();
    else document.querySelectorAll("[data-of-roll]").forEach((each) => each.replaceChildren());
  }
});

onEachState(() => {
  for (const error of document.querySelectorAll(".error[id]")) {
    const isWrong = error.textContent.trim() !== "";
    const input = document.querySelector(`[aria-describedby~="${error.id}"]`);
    if (input) input.ariaInvalid = isWrong ? "true" : null;
    if (isWrong) error.closest("details")?.setAttribute("open", "");
  }
});

// With a disclosure open on a phone, the tray may be off the screen when the dice land.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST" || !("again" in ctx.sourceElement.dataset)) return;
  byId("result").firstElementChild?.closest(".tray").scrollIntoView({ block: "nearest" });
});
