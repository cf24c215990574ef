// Block Kit's layout blocks.

import { control } from "./controls.js";
import { h } from "./dom.js";
import { richText, textObject } from "./text.js";

export function blocks(surface) {
  return h(
    "div.blocks",
    surface.blocks.map((block) => BLOCKS[block.type](block, surface)),
  );
}

// The page loads nothing from elsewhere, so a picture is shown by its description.
const image = (element) => h("span.muted", `[${element.alt_text}]`);

function section(block, surface) {
  const { text, fields, accessory } = block;
  return h(
    "div.section",
    h(
      "div.text",
      textObject(text),
      fields &&
        h(
          "div.fields",
          fields.map((field) => h("div", textObject(field))),
        ),
    ),
    accessory && (accessory.alt_text ? image(accessory) : control(surface, block, accessory)),
  );
}

function input(block, surface) {
  const error = surface.errors?.[block.block_id];
  return h(
    error ? "div.input.invalid" : "div.input",
    h("strong", textObject(block.label), block.optional && h("span.muted", " (optional)")),
    control(surface, block, block.element),
    block.hint && h("small", textObject(block.hint)),
    error && h("small.error", { role: "alert" }, error),
  );
}

const BLOCKS = {
  section,
  input,
  image,
  header: (block) => h("h3", textObject(block.text)),
  divider: () => h("hr"),
  rich_text: (block) => h("div.text", block.elements.map(richText)),
  actions: (block, surface) =>
    h(
      "div.actions",
      block.elements.map((element) => control(surface, block, element)),
    ),
  context: ({ elements }) =>
    h(
      "div.context",
      elements.map((e) => (e.alt_text ? image(e) : h("span.text", textObject(e)))),
    ),
};
