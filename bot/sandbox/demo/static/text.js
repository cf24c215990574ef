// Slack's text formats, as elements.

import { h } from "./dom.js";
import { channelById, everyone, go, personById, screen } from "./store.js";

const EMOJI = {
  alarm_clock: "⏰",
  bar_chart: "📊",
  bulb: "💡",
  fire: "🔥",
  hourglass_flowing_sand: "⏳",
  lock: "🔒",
  memo: "📝",
  rotating_light: "🚨",
  ticket: "🎫",
  warning: "⚠️",
  wave: "👋",
  white_check_mark: "✅",
  memo: "📝",
  wrench: "🔧",
  x: "❌",
};
const STYLES = { "*": "strong", _: "em", "~": "s" };
const PIECE = new RegExp(
  [
    "```(?<block>[^]+?)```",
    "`(?<code>[^`\\n]+)`",
    "<(?<target>[^<>|]+)(?:\\|(?<label>[^<>]*))?>",
    "(?<reference>\\b[A-Z]+(?:-\\d+)+\\b)",
    "^(?:>|&gt;) ?(?<quote>.*)\\n?",
    "(?<![\\w*~])(?<mark>[*_~])(?<styled>(?!\\s)(?:<[^<>]*>|[^<\\n])+?)\\k<mark>(?!\\w)",
  ].join("|"),
  "gm",
);

const unescaped = (text) =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
const withEmoji = (text) =>
  text.replace(/:(\w+):/g, (whole, name) => (Object.hasOwn(EMOJI, name) ? EMOJI[name] : whole));

export function mrkdwn(text) {
  const nodes = [];
  let position = 0;
  for (const match of text.matchAll(PIECE)) {
    nodes.push(withEmoji(unescaped(text.slice(position, match.index))), piece(match.groups));
    position = match.index + match[0].length;
  }
  return [...nodes, withEmoji(unescaped(text.slice(position)))];
}

function piece({ block, code, target, label, reference, quote, mark, styled }) {
  if (block) return h("pre", unescaped(block));
  if (code) return h("code", unescaped(code));
  if (target) return token(unescaped(target), label && unescaped(label));
  if (reference) return h("span.reference", reference);
  return mark ? h(STYLES[mark], mrkdwn(styled)) : h("blockquote", mrkdwn(quote));
}

function token(target, label) {
  const [sigil, id] = [target[0], target.slice(1)];
  if (sigil === "@") return h("span.mention", `@${personById(id).name}`);
  if (sigil === "#") return h("span.mention", `#${channelById(id)?.name ?? "private-channel"}`);
  if (target.startsWith("!date")) return label;
  return sigil === "!" ? h("span.mention", label || `@${id}`) : link(target, label || target);
}

/** Links into the local Slack stay in this page. */
export function link(url, label) {
  const path = url.startsWith(`${screen.slack_url}/`) ? url.slice(screen.slack_url.length) : "";
  const message = path.match(/^\/archives\/(\w+)\/p(\d+)(\d{6})(?:\?thread_ts=([\d.]+))?/);
  if (message) {
    const [, channel, seconds, fraction, parent] = message;
    const onclick = (event) => {
      event.preventDefault();
      go({ tab: "workspace", channel, thread: parent ?? `${seconds}.${fraction}`, home: false });
    };
    return h("a", { href: "/", onclick }, label);
  }
  if (!/^(https?|mailto):/i.test(url)) return label;
  const href = path.startsWith("/files/") ? path : url;
  return h("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

export function textObject(object) {
  if (!object) return [];
  return object.type === "mrkdwn" ? mrkdwn(object.text) : [withEmoji(object.text)];
}

const RICH_TAGS = {
  rich_text_section: "div",
  rich_text_quote: "blockquote",
  rich_text_preformatted: "pre",
};
const RICH_STYLES = { bold: "strong", italic: "em", strike: "s", code: "code" };

export function richText(node) {
  if (node.type === "rich_text_list") {
    const items = node.elements.map((item) => h("li", richText(item)));
    return h(node.style === "ordered" ? "ol" : "ul", items);
  }
  if (node.elements) return h(RICH_TAGS[node.type] ?? "div", node.elements.map(richText));
  return Object.entries(RICH_STYLES)
    .filter(([style]) => node.style?.[style])
    .reduce((inner, [, tag]) => h(tag, inner), richSpan(node));
}

function richSpan(node) {
  if (node.url) return link(node.url, node.text ?? node.url);
  if (node.user_id) return token(`@${node.user_id}`);
  if (node.channel_id) return token(`#${node.channel_id}`);
  if (node.name) return withEmoji(`:${node.name}:`);
  return node.text ?? token(`!${node.range ?? node.usergroup_id}`);
}

/** From what is typed, with "@Maya Chen", to what is sent, with her id; and back. */
export const withTokens = (typed) =>
  everyone().reduce((text, { id, name }) => text.replaceAll(`@${name}`, `<@${id}>`), typed);
export const withNames = (sent) =>
  unescaped(sent.replace(/<@(\w+)>/g, (_, id) => `@${personById(id).name}`));

// The demo's business hours are in UTC, so its times are shown in UTC too.
const format = (options) =>
  new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options }).format;
export const timeOfDay = format({ hour: "2-digit", minute: "2-digit" });
export const day = format({ weekday: "short", day: "numeric", month: "short" });
