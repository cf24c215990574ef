// What the server last sent, where the visitor is looking, and the calls between the two.

import { toast } from "./dom.js";

export const place = { tab: "story", person: "", channel: "", thread: null, home: false };
export let screen = null;
export let connected = true;

let render;
let poll = new AbortController();

export async function watch(onChange) {
  render = onChange;
  for (;;) {
    await refresh();
    if (screen) render();
  }
}

async function refresh() {
  const { person, channel } = place;
  const isCurrent = screen?.me === person && screen.channel === channel;
  const query = new URLSearchParams({ person, channel, seen: isCurrent ? screen.version : "" });
  poll = new AbortController();
  try {
    screen = await (await fetch(`/screen?${query}`, { signal: poll.signal })).json();
    Object.assign(place, { person: screen.me, channel: screen.channel });
    connected = true;
  } catch {
    if (poll.signal.aborted) return;
    connected = false;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

export function go(changes) {
  Object.assign(place, changes);
  if (place.person !== screen.me || place.channel !== screen.channel) poll.abort();
  else render();
}

/** Resolves to whether it worked. If not, the visitor has been told why. */
export async function post(path, body = {}) {
  const request = { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => null);
  if (!response?.ok) toast(response ? await response.text() : "The demo has stopped.");
  return Boolean(response?.ok);
}

export function act(name, fields = {}) {
  return post(`/act/${name}`, { person: place.person, channel: place.channel, ...fields });
}

export const everyone = () => [...screen.people, { id: screen.bot, name: "Tellonce", app: true }];
export const personById = (id) => everyone().find((each) => each.id === id) ?? { name: "Slackbot" };
export const channelById = (id) => screen.channels.find((each) => each.id === id);
