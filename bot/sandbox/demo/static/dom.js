// Every element is made here, and strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("button.primary", { onclick }, "Save")`. The properties may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

export function button(selector, label, onclick, properties = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...properties }, label);
}

const drawnFrom = new WeakMap();

/** Redraws only when the data differs, which keeps focus, selections and open menus. */
export function draw(element, data, build) {
  const source = JSON.stringify(data);
  if (drawnFrom.get(element) === source) return;
  drawnFrom.set(element, source);
  const focused = controlsIn(element).indexOf(document.activeElement);
  element.replaceChildren(...present([build()]));
  // Whoever is at the keyboard stays where they were, or as near as is left.
  const controls = controlsIn(element);
  if (focused >= 0) (controls[focused] ?? controls.at(-1))?.focus({ preventScroll: true });
}

const controlsIn = (element) => [...element.querySelectorAll("a, button, input, select, textarea")];

/** Likewise for each item of a list, so that one's arrival leaves the others alone. */
export function drawList(element, items, build) {
  const rows = new Map([...element.children].map((row) => [row.dataset.id, row]));
  const wanted = new Set(items.map((item) => item.id));
  for (const [id, row] of rows) if (!wanted.has(id)) row.remove();
  items.forEach((item, index) => {
    const row = rows.get(item.id) ?? h("div");
    row.dataset.id = item.id;
    if (element.children[index] !== row) element.insertBefore(row, element.children[index]);
    draw(row, item, () => build(item));
  });
}

let toastTimer;

export function toast(text, { stays = false } = {}) {
  const element = byId("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  if (!stays) toastTimer = setTimeout(() => element.replaceChildren(), 6000);
}

/** Resolves to whether the person agreed. */
export function ask({ title, body, yes, no = "Cancel", style = "primary" }) {
  const dialog = byId("question");
  dialog.returnValue = "";
  dialog.replaceChildren(
    h("header", h("h2", title)),
    h("div.body", body),
    h(
      "footer",
      button(".button", no, () => dialog.close()),
      button(`.button.${style}`, yes, () => dialog.close("yes")),
    ),
  );
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
