// A worker that holds the library. Its first message is the compiled module, and the rest are questions.

import { Engine, initSync } from "./plytree.js";

onmessage = ({ data: module }) => {
  initSync({ module });
  const engine = Engine.shipped();
  onmessage = ({ data }) => (data.search ? engine.search(data.search) : engine.answer(data.answer));
};
