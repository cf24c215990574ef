// The app's dialogs.

import { blocks } from "./blocks.js";
import { entries } from "./controls.js";
import { button, byId, draw, h } from "./dom.js";
import { act, screen } from "./store.js";

const dialog = byId("modal");

dialog.oncancel = (event) => {
  event.preventDefault();
  act("dismiss");
};

export function drawModal() {
  const view = screen.modal;
  // Not redrawn for the values in it, which would undo what is being typed.
  draw(dialog, view && [view.id, view.hash, view.errors], () => view && form(view));
  if (view && !dialog.open) dialog.showModal();
  if (!view) dialog.close();
}

function form(view) {
  const onsubmit = async (event) => {
    event.preventDefault();
    event.submitter.disabled = true;
    await act("submit", { target: view.id, entries: entries(dialog) });
    event.submitter.disabled = false;
  };
  return h(
    "form",
    { onsubmit },
    h("header", h("img.avatar", { src: "/static/logo.svg", alt: "" }), h("h2", view.title.text)),
    h("div.body", blocks(view)),
    h(
      "footer",
      button(".button", view.close?.text ?? "Cancel", () => act("dismiss")),
      view.submit && h("button.button.primary", view.submit.text),
    ),
  );
}
