// One message, and beside a reply what the bot recalled and the way it took.

import { blocks } from "./blocks.js";
import { ask, button, h } from "./dom.js";
import { act, go, personById, screen } from "./store.js";
import { day, link, mrkdwn, timeOfDay, withNames, withTokens } from "./text.js";

export function avatar(person) {
  if (person.app) return h("img.avatar", { src: "/static/logo.svg", alt: "" });
  const initials = person.name
    .split(" ")
    .map((word) => word[0])
    .join("");
  const element = h("span.avatar", { ariaHidden: true }, initials);
  element.style.setProperty("--hue", 20 + 67 * screen.people.findIndex((p) => p.id === person.id));
  return element;
}

export function message(item, ...extras) {
  const author = personById(item.author);
  const sent = new Date(item.id * 1000);
  return h(
    item.ephemeral ? "article.message.ephemeral" : "article.message",
    { tabIndex: -1 }, // a tap then shows its menu
    avatar(author),
    h(
      "div.content",
      h(
        "div.byline",
        h("strong", author.name),
        author.app && h("span.tag", "App"),
        author.external && h("span.tag.outside", "External"),
        h("time", `${day(sent)}, ${timeOfDay(sent)}`),
        item.edited && h("span", "(edited)"),
        item.ephemeral && h("span", "Only visible to you"),
      ),
      item.blocks.length ? blocks(item) : h("div.text", mrkdwn(item.text)),
      item.files.map(file),
      item.reactions.map((picture) => h("div.reaction", `${picture} 1`)),
      item.trace && trace(item.trace),
      extras,
    ),
  );
}

function file({ id, name, mimetype, permalink }) {
  const src = `/files/${id}/${encodeURIComponent(name)}`;
  const isPhoto = mimetype.startsWith("image/");
  return h("div.file", link(permalink, isPhoto ? h("img", { src, alt: name }) : name));
}

function trace({ recalled, path, why }) {
  const memories = recalled.map((memory) => h("li", memory));
  return h(
    memories.length ? "dl.trace.remembers" : "dl.trace",
    { ariaLabel: "Behind this reply" },
    h("dt.whose", "🔒 Only staff see this"),
    h("dt", "Recalled"),
    h("dd", memories.length ? h("ul", memories) : "Nothing"),
    why && [h("dt", "Why"), h("dd", why)],
    h("dt", "Path"),
    h(
      "dd.path",
      path.map((node) => h("span", node)),
    ),
  );
}

export function threadSummary({ id, repliers }) {
  if (!repliers.length) return null;
  const faces = [...new Set(repliers)].map((author) => avatar(personById(author)));
  const count = repliers.length === 1 ? "1 reply" : `${repliers.length} replies`;
  return button(".thread-summary", [faces, count], () => go({ thread: id, focus: "thread" }));
}

export function menu(item) {
  if (item.ephemeral || ["tombstone", "channel_join"].includes(item.subtype)) return null;
  const target = item.id;
  return h(
    "div.menu",
    button("", "Reply in thread", () => go({ thread: item.thread ?? item.id, focus: "thread" })),
    screen.shortcuts.map((name) => button("", name, () => act("shortcut", { target, name }))),
    item.author === screen.me && [
      button("", "Edit", () => edit(item)),
      button("", "Delete", () => act("delete", { target })),
    ],
  );
}

async function edit(item) {
  const box = h("textarea", { value: withNames(item.text), ariaLabel: "Your message" });
  if (await ask({ title: "Edit message", body: box, yes: "Save" })) {
    await act("edit", { target: item.id, text: withTokens(box.value) });
  }
}
