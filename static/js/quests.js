import { byId, notify, on } from "./page.js";

on("change", "#file", (input) => {
  const [file] = input.files;
  if (file?.size > Number(input.dataset.mostBytes)) {
    input.value = "";
    notify(byId("notice").dataset.large, { stays: true });
  } else if (file) {
    notify("");
    input.form.requestSubmit();
  }
});

// From now on the file travels in a hidden field, even if it changes on the disk.
on("htmx:after:swap", "#quests, #try-example", (_, { detail: { ctx } }) => {
  if (ctx.response.status >= 400) return;
  byId("file").value = "";
  // On a phone the answer is below the fields that it came from.
  if (byId("character")?.contains(document.activeElement)) {
    byId("answer")?.scrollIntoView({ block: "nearest" });
  }
});

// An uploaded file is in no link, so the language switch has to post it.
on("click", "#languages a", (link, event) => {
  const form = byId("quests");
  if (!form?.elements.carried) return;
  event.preventDefault();
  form.action = link.href;
  form.submit();
});
