// The open channel or App Home, and the thread beside it.

import { blocks } from "./blocks.js";
import { Composer } from "./composer.js";
import { ask, button, byId, draw, drawList, h } from "./dom.js";
import { menu, message, threadSummary } from "./message.js";
import { channelMark, drawNavigation } from "./navigation.js";
import { act, channelById, go, place, screen } from "./store.js";

const EXAMPLES = [
  "My phone's screen has a green line down it.",
  "The Wi-Fi drops every few minutes.",
  "My laptop battery is swollen and hot.",
];

// Replies go to a thread, so the thread of what was just sent opens when one arrives.
const NEVER = Infinity;
let sentAfter = NEVER;

const composer = new Composer({ onSend: () => (sentAfter = Date.parse(screen.now) / 1000) });
const threadComposer = new Composer({ thread: () => place.thread });
threadComposer.label("Reply…");
byId("channel").append(composer.element);
byId("thread").append(threadComposer.element);

const closeThread = () => go({ thread: null, focus: "channel" });
byId("thread").onkeydown = (event) => {
  if (event.key === "Escape") closeThread();
};
byId("skip").onclick = () =>
  go({ tab: "workspace", home: false, focus: byId("thread").hidden ? "channel" : "thread" });

export function drawWorkspace() {
  const channel = channelById(screen.channel);
  const threads = Map.groupBy(screen.messages, (each) => each.thread);
  const latest = threads.get(null)?.findLast((each) => each.author === screen.me);
  if (latest?.id > sentAfter && threads.has(latest.id)) {
    [place.thread, sentAfter] = [latest.id, NEVER];
  }
  const wasWriting = document.activeElement === composer.box;

  drawNavigation();
  draw(byId("channel-head"), [channel, place.home, screen.me], () => heading(channel));
  byId("home").hidden = !place.home;
  byId("timeline").hidden = composer.element.hidden = place.home;
  draw(byId("home"), [screen.home?.id, screen.home?.blocks], () =>
    screen.home ? blocks(screen.home) : h("p.muted", "Opening…"),
  );
  composer.label(`Message ${channel.dm ? "" : "#"}${channel.name}`);
  drawThread(threads);
  drawTimeline(channel, threads);
  // On a narrow screen a thread takes the channel's place, and so must take its focus.
  if (wasWriting && !composer.box.checkVisibility()) place.focus = "thread";
  ({ channel: composer, thread: threadComposer })[place.focus]?.box.focus();
  place.focus = null;
}

function heading(channel) {
  if (place.home) return h("h1", "Tellonce Home");
  if (channel.dm) return [h("h1", channel.name), h("span.muted", "Direct message")];
  const audience = channel.private ? "Private" : "Open to everyone here";
  return [
    h("h1", h("span.mark", channelMark(channel)), channel.name),
    h("span.muted", channel.shared ? "Shared with another organisation" : audience),
    !channel.with_bot && button(".button", "Invite Tellonce", () => act("invite-bot")),
    !channel.shared && !channel.private && button(".quiet", "Share…", share),
  ];
}

async function share() {
  const body = "The outside customers will join this channel and can read all of it.";
  if (await ask({ title: "Share with another organisation", body, yes: "Share" })) act("share");
}

function drawTimeline(channel, threads) {
  const items = screen.messages
    .filter((each) => !each.thread || each.subtype === "thread_broadcast")
    .map((each) => ({
      ...each,
      viewer: screen.me,
      repliers: (threads.get(each.id) ?? []).filter((r) => !r.ephemeral).map((r) => r.author),
    }));
  const welcome = { id: channel.id, viewer: screen.me, invited: channel.with_bot };
  keepingBottom(byId("timeline"), items.length ? items : [welcome], (item) =>
    item === welcome ? emptyChannel(channel) : message(item, threadSummary(item), menu(item)),
  );
}

function emptyChannel(channel) {
  if (!channel.with_bot) return h("div.empty", h("h2", "Tellonce is not in this channel yet"));
  if (channel.private && !channel.shared) {
    return h("div.empty", h("h2", "No cards yet"), h("p", "Tickets and reviews appear here."));
  }
  return h(
    "div.empty",
    h("h2", "Tell it once"),
    h("p", "Describe a problem in your own words, or start from one of these."),
    [...EXAMPLES, screen.commands[0], "/tellonce help"].map((text) => button(".button", text, () => composer.fill(text))),
  );
}

function drawThread(threads) {
  const parent = screen.messages.find((each) => each.id === place.thread);
  byId("thread").hidden = !parent;
  draw(byId("thread-head"), null, () => [
    h("h1", "Thread"),
    button(".quiet", "✕", closeThread, { ariaLabel: "Close thread" }),
  ]);
  const items = parent ? [parent, ...(threads.get(parent.id) ?? [])] : [];
  const seen = items.map((each) => ({ ...each, viewer: screen.me }));
  keepingBottom(byId("replies"), seen, (item) => message(item, menu(item)));
}

function keepingBottom(list, items, build) {
  const wasAtBottom = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  const isAnotherList = list.firstChild?.dataset.id !== items[0]?.id;
  drawList(list, items, build);
  if (wasAtBottom || isAnotherList) list.scrollTop = list.scrollHeight;
}
