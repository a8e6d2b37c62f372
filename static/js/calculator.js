// Keeps the fields and the notation in step. The server decides what each should say.
import { byId, dataIn, on, onEachState, setValue } from "./page.js";

const SIMPLE_FIELDS = ["dice", "sides", "modifier", "rule", "exploding"];
const FRESH_START = { dice: 1, sides: 6, modifier: 0 };
const form = byId("calculator");
let typed; // Whether the roll comes from the notation, and not from the fields.
let applied;

function show(name, value) {
  for (const input of form.querySelectorAll(`[name="${name}"]`)) {
    if (input.type === "text") input.value = value;
    else input.checked = input.value === value;
  }
}

function markPick() {
  for (const button of form.querySelectorAll("[data-sides]")) {
    button.ariaPressed = String(button.dataset.sides === form.elements.sides.value.trim());
  }
}

function followServer() {
  const script = byId("state").querySelector("script");
  if (script === applied) return;
  applied = script;
  const state = dataIn(byId("state"));
  typed = state.typed;
  for (const [name, value] of Object.entries(state.followers)) show(name, value);
  form.querySelector(".numbers").classList.toggle("aside", state.aside);
  markPick();
}

function leaveNotation(edited) {
  const numbers = form.querySelector(".numbers");
  if (numbers.classList.contains("aside")) {
    for (const [name, value] of Object.entries(FRESH_START)) {
      if (name !== edited.name) show(name, value);
    }
  }
  numbers.classList.remove("aside");
  typed = false;
  markPick();
}

if (form) {
  onEachState(followServer);
  on("input", "#roll", () => (typed = true));
  on("input", "[data-simple] input", leaveNotation);
  on("click", "[data-sides]", ({ dataset: { sides } }) => {
    // Whoever starts by tapping d20 wants one of them, not the two of the default roll.
    if (!location.search && form.elements.dice.value === "2" && sides >= 20) show("dice", 1);
    setValue(form.elements.sides, sides);
  });
  form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const unused = typed ? SIMPLE_FIELDS : ["roll"];
    const onlyForRolling = ctx.request.method === "GET" ? ["drawn", "rolled"] : [];
    for (const name of [...unused, ...onlyForRolling]) ctx.request.body.delete(name);
  });
}
