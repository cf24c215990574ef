// What the server last sent, where the visitor is looking, and the calls between the two.

import { toast } from "./dom.js";

// The address holds the place, so that a reload comes back to it.
const kept = new URLSearchParams(location.hash.slice(1));
export const place = {
  tab: kept.get("tab") === "workspace" ? "workspace" : "story",
  person: kept.get("person") ?? "",
  channel: kept.get("channel") ?? "",
  thread: kept.get("thread"),
  home: kept.has("home"),
  focus: null, // the pane whose message box is to get the keyboard once it is drawn
};
export let screen = null;
export let connected = true;

let render;
let poll = new AbortController();

export async function watch(onChange) {
  render = () => {
    onChange();
    keepPlace();
  };
  for (;;) {
    await refresh();
    if (screen) render();
  }
}

function keepPlace() {
  const { focus, ...lasting } = place;
  const hash = `#${new URLSearchParams(Object.entries(lasting).filter(([, value]) => value))}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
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
  const notice = response ? await response.text() : "The demo has stopped.";
  if (notice) toast(notice);
  return Boolean(response?.ok);
}

export function act(name, fields = {}) {
  return post(`/act/${name}`, { person: place.person, channel: place.channel, ...fields });
}

/** A file as the server takes it, or null if the visitor has been told that it cannot be read. */
export function encoded(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => {
      toast(`${file.name} cannot be read. If it is a folder, zip it first.`);
      resolve(null);
    };
    reader.readAsDataURL(file);
  });
}

export const everyone = () => [...screen.people, { id: screen.bot, name: "Tellonce", app: true }];
export const personById = (id) => everyone().find((each) => each.id === id) ?? { name: "Slackbot" };
export const channelById = (id) => screen.channels.find((each) => each.id === id);
