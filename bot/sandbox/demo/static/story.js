// The story, with memory off and on, side by side.

import { button, byId, draw, drawList, h } from "./dom.js";
import { message } from "./message.js";
import { go, post, screen } from "./store.js";

export function drawStory() {
  const { status, steps } = screen.story;
  const remark = progress(screen.story);
  draw(byId("story-head"), remark, () => heading(status, remark));
  const numbered = steps.map((each, index) => ({ ...each, id: `${index + 1}`, status }));
  drawList(byId("steps"), [{ id: "sides" }, ...numbered], (item) =>
    item.title ? step(item) : sides(),
  );
}

function progress({ status, seconds, steps }) {
  const playing = steps[0].on.length ? "Playing…" : "Starting two fresh bots…";
  return {
    ready: "Two real bots get the same messages. Every reply is computed as you watch.",
    playing: screen.memory ? playing : "Waiting for memory to start…",
    played: `Every reply below was computed just now, in ${Math.round(seconds)} seconds.`,
    failed: "The story broke off. The terminal says why.",
  }[status];
}

function heading(status, remark) {
  return [
    h("div", h("h1", "Nobody tells their story twice."), h("p", { role: "status" }, remark)),
    button(".button", "Type your own", () => go({ tab: "workspace" })),
    button(
      ".button.primary",
      status === "ready" ? "Play the story" : "Play again",
      () => post("/play"),
      {
        disabled: status === "playing",
      },
    ),
  ];
}

function sides() {
  return h(
    "div.sides",
    h("h2.off", "Memory off", h("small", "Each message is the first")),
    h("h2.on", "Memory on", h("small", "Recalls this customer's history")),
  );
}

function step({ id, when, title, opening, off, on, status }) {
  const line = (each) => (each.narration ? h("p.narration", each.narration) : message(each));
  // A transcript: its buttons belong to a stage that is gone.
  const side = (name, lines) =>
    h(
      `fieldset.side.${name}`,
      { disabled: true },
      lines.length ? lines.map(line) : h("q", opening),
    );
  return h(
    `section.step.${status}`,
    h("header", h("span.number", id), h("small", when), h("h3", title)),
    side("off", off),
    side("on", on),
  );
}
