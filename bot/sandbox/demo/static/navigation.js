// Choosing who to be, and which channel to read.

import { button, byId, draw, h } from "./dom.js";
import { avatar } from "./message.js";
import { act, channelById, go, personById, place, screen } from "./store.js";

// For each person and channel, how many messages by others there were when they last looked.
const read = new Map();
const unread = ({ id, heard }) => Math.max(0, heard - (read.get(screen.me + id) ?? 0));

export const channelMark = ({ private: closed, shared }) => (shared ? "⇄" : closed ? "🔒" : "#");

export function drawNavigation() {
  if (!place.home) read.set(screen.me + screen.channel, channelById(screen.channel).heard);
  draw(byId("people"), screen.me, people);
  const data = [screen.me, screen.channel, screen.channels, place.home];
  draw(byId("sidebar"), [...data, screen.channels.map(unread)], sidebar);
}

function people() {
  return [...Map.groupBy(screen.people, (each) => each.role)].map(([role, members]) => [
    h("h2", role),
    members.map((each) =>
      button("", [avatar(each), each.name.split(" ")[0]], () => become(each), {
        ariaLabel: `Act as ${each.name}`,
        ariaCurrent: each.id === screen.me,
      }),
    ),
  ]);
}

function become(person) {
  go({ person: person.id });
  if (place.home) act("open-home");
}

function sidebar() {
  const me = personById(screen.me);
  const openHome = () => {
    go({ home: true, thread: null });
    act("open-home");
  };
  return [
    h("header", h("small", "You are"), h("strong", me.name), h("small", me.role)),
    h("h2", "Channels"),
    screen.channels.filter((each) => !each.dm).map((each) => entry(each, channelMark(each))),
    h("h2", "Tellonce"),
    button("", [mark("⌂"), "Home"], openHome, { ariaCurrent: place.home }),
    screen.channels.filter((each) => each.dm).map((each) => entry(each, "✉", "Messages")),
  ];
}

const mark = (symbol) => h("span.mark", { ariaHidden: true }, symbol);

function entry(channel, symbol, name = channel.name) {
  const count = unread(channel);
  return button(
    count ? ".unread" : "",
    [mark(symbol), name, count > 0 && h("span.badge", count)],
    () => go({ channel: channel.id, thread: null, home: false }),
    { ariaCurrent: channel.id === screen.channel && !place.home },
  );
}
