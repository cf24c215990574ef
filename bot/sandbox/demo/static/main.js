import { addButton } from "./documents.js";
import { button, byId, draw, h } from "./dom.js";
import { drawModal } from "./modal.js";
import { act, connected, go, place, screen, watch } from "./store.js";
import { drawStory } from "./story.js";
import { day, timeOfDay } from "./text.js";
import { drawWorkspace } from "./workspace.js";

const TABS = { story: "The story", workspace: "Workspace" };
const LEAPS = { "+1 hour": 1, "+1 day": 24, "+1 week": 168 };

function tabs() {
  return Object.entries(TABS).map(([tab, label]) =>
    button("", label, () => go({ tab }), { ariaCurrent: tab === place.tab }),
  );
}

function clock(time) {
  const leap = ([label, hours]) => button("", label, () => act("advance", { hours }));
  return [h("time", time), Object.entries(LEAPS).map(leap)];
}

function status() {
  if (!connected) return h("span.light.stopped", "The demo has stopped");
  return screen.memory
    ? h("span.light", "Memory is up")
    : h("span.light.waiting", "Memory is starting…");
}

byId("extras").prepend(addButton());

let isFirstDrawing = true;

watch(() => {
  if (isFirstDrawing && place.home) act("open-home");
  isFirstDrawing = false;
  const now = new Date(screen.now);
  const time = `${day(now)}, ${timeOfDay(now)} UTC`;
  draw(byId("tabs"), place.tab, tabs);
  draw(byId("clock"), time, () => clock(time));
  draw(byId("status"), [connected, screen.memory], status);
  byId("story").hidden = place.tab !== "story";
  byId("workspace").hidden = byId("clock").hidden = place.tab !== "workspace";
  if (place.tab === "story") drawStory();
  else drawWorkspace();
  drawModal();
});
