// A visitor's own document: picked or dropped anywhere, and then asked about.

import { button, h, toast } from "./dom.js";
import { act, encoded, go, screen } from "./store.js";

const picker = h("input", { id: "documents", type: "file", multiple: true, hidden: true });
picker.onchange = async () => {
  await add([...picker.files]);
  picker.value = "";
};
document.body.append(picker);

export const addButton = () => button("", "Add a document", () => picker.click());

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

document.ondragover = (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  add([...event.dataTransfer.files]);
};

async function add(files) {
  let anyAdded = false;
  for (const file of files) {
    toast(`Reading ${file.name}…`, { stays: true });
    const sent = await encoded(file);
    if (sent && (await act("add-document", { document: sent }))) anyAdded = true;
  }
  const asking = { ...screen.place_to_ask, thread: null, home: false, focus: "channel" };
  if (anyAdded) go({ tab: "workspace", ...asking });
}
