// The box that people write in: @mentions, the slash command and attached photos.

import { button, h } from "./dom.js";
import { act, encoded, everyone, screen } from "./store.js";
import { withTokens } from "./text.js";

export class Composer {
  /** `thread()` gives the thread that it writes to, if it is for one. */
  constructor({ thread, onSend }) {
    this.thread = thread;
    this.onSend = onSend;
    this.box = h("textarea", {
      rows: 1,
      oninput: () => this.suggest(),
      onkeydown: (event) => this.press(event),
    });
    this.suggestions = h("div.suggestions");
    this.picker = h("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
    this.attached = h("span.muted");
    this.picker.onchange = () => {
      this.attached.textContent = [...this.picker.files].map((file) => file.name).join(", ");
    };
    this.broadcast = h("input", { type: "checkbox" });
    const tools = h(
      "div.tools",
      button(".quiet", "Attach a photo", () => this.picker.click()),
      this.attached,
      thread && h("label.muted", this.broadcast, "Also to channel"),
      button(".button.primary", "Send", () => this.send()),
    );
    this.element = h("form.composer", this.suggestions, this.box, this.picker, tools);
  }

  label(text) {
    this.box.placeholder = this.box.ariaLabel = text;
  }

  fill(text) {
    this.box.value = text;
    this.box.focus();
    this.suggestions.replaceChildren();
  }

  suggest() {
    const typed = this.box.value;
    const begun = typed.match(/^\/[\w-]*$|(?<=^|\s)@\w*$/)?.[0].toLowerCase();
    const words = [...screen.commands, ...everyone().map(({ name }) => `@${name}`)];
    const fitting = words.filter((word) => begun && word.toLowerCase().startsWith(begun));
    const complete = (word) => this.fill(`${typed.slice(0, -begun.length)}${word} `);
    this.suggestions.replaceChildren(
      ...fitting.filter((word) => word !== typed).map((w) => button("", w, () => complete(w))),
    );
  }

  press(event) {
    const suggestion = this.suggestions.firstChild;
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!isEnter && !(suggestion && event.key === "Tab" && !event.shiftKey)) return;
    event.preventDefault();
    if (suggestion) suggestion.click();
    else this.send();
  }

  async send() {
    const typed = this.box.value.trim();
    const picked = [...this.picker.files];
    if (!typed && !picked.length) return;
    const where = { target: this.thread?.(), broadcast: this.broadcast.checked };
    this.element.reset();
    this.attached.textContent = "";
    this.fill("");
    const files = (await Promise.all(picked.map(encoded))).filter(Boolean);
    this.onSend?.();
    const wasSent = await act("say", { text: withTokens(typed), files, ...where });
    if (!wasSent) this.fill(this.box.value || typed);
  }
}
