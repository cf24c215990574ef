// Block Kit's buttons, selects and inputs.

import { ask, button, h } from "./dom.js";
import { act, screen } from "./store.js";
import { link, textObject } from "./text.js";

const readers = new WeakMap();

/** What has been entered in each field under an element. */
export function entries(element) {
  return [...element.querySelectorAll(".control")].map((each) => readers.get(each)());
}

/** `surface` is the message or view that holds the block. */
export function control(surface, block, element) {
  const ids = { block_id: block.block_id, action_id: element.action_id };
  const send = async (choice) =>
    (await confirmed(element.confirm)) && act("operate", { target: surface.id, ...ids, choice });
  if (element.type === "button") return pushButton(element, send);

  const { type, ...reported } = surface.state[block.block_id]?.[element.action_id] ?? {};
  const chosen = [Object.values(reported)[0] ?? []].flat().map((each) => each.value ?? each);
  const [node, read] = FIELDS[element.type](element, chosen);
  node.classList.add("control");
  node.ariaLabel = (block.label ?? element.placeholder)?.text ?? "More actions";
  node.onchange = async () => {
    await send(read());
    if (element.type === "overflow") node.value = "";
  };
  readers.set(node, () => ({ ...ids, choice: read() }));
  return node;
}

function confirmed(question) {
  if (!question) return true;
  const { title, text, confirm, deny, style } = question;
  return ask({
    title: title.text,
    body: textObject(text),
    yes: confirm.text,
    no: deny.text,
    style,
  });
}

function pushButton(element, send) {
  const press = () => {
    if (element.url) link(element.url, "").click?.();
    send();
  };
  return button(`.button.${element.style ?? "plain"}`, textObject(element.text), press);
}

function textBox(element, [value = ""]) {
  const placeholder = element.placeholder?.text ?? "";
  const node = h(element.multiline ? "textarea" : "input", { value, placeholder });
  if (element.type === "datepicker") node.type = "date";
  return [node, () => node.value];
}

function select(options, placeholder, [chosen = ""]) {
  const node = h(
    "select",
    h("option", { value: "" }, placeholder?.text ?? "Choose…"),
    options.map(({ value, label }) => h("option", { value }, label)),
  );
  node.value = chosen;
  return [node, () => node.value];
}

function ticks(type, element, chosen) {
  const name = crypto.randomUUID();
  const row = ({ value, text, description }) =>
    h(
      "label",
      h("input", { type, name, value, checked: chosen.includes(value) }),
      h("span", textObject(text), description && h("small", textObject(description))),
    );
  const node = h("fieldset", element.options.map(row));
  const ticked = () => [...node.querySelectorAll(":checked")].map((box) => box.value);
  return [node, type === "radio" ? () => ticked()[0] : ticked];
}

const own = ({ options }) => options.map(({ value, text }) => ({ value, label: textObject(text) }));
const named = (things) => things.map(({ id, name }) => ({ value: id, label: name }));
const channels = (element, chosen) =>
  select(named(screen.channels.filter((each) => !each.dm)), element.placeholder, chosen);

const FIELDS = {
  plain_text_input: textBox,
  datepicker: textBox,
  static_select: (element, chosen) => select(own(element), element.placeholder, chosen),
  overflow: (element) => select(own(element), { text: "More…" }, []),
  users_select: (element, chosen) => select(named(screen.people), element.placeholder, chosen),
  conversations_select: channels,
  channels_select: channels,
  radio_buttons: (element, chosen) => ticks("radio", element, chosen),
  checkboxes: (element, chosen) => ticks("checkbox", element, chosen),
  multi_static_select: (element, chosen) => ticks("checkbox", element, chosen),
};
