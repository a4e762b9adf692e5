// Shows a chart that arrives ready drawn, in a Bokeh document of its own.

export function render({ model, el }) {
  let shown = Promise.resolve();
  let chart; // its document

  function moveCursor() {
    chart?.get_model_by_name("cursor")?.setv({ location: model.cursor });
  }

  async function replace() {
    chart?.clear();
    const kept = Bokeh.documents.indexOf(chart);
    if (kept >= 0) Bokeh.documents.splice(kept, 1);
    chart = null;
    el.replaceChildren(model.failure);
    if (!model.item) return;
    const views = await Bokeh.embed.embed_item(JSON.parse(model.item), el.appendChild(document.createElement("div")));
    chart = [...views][0].model.document;
    moveCursor();
  }

  // One after another, or a slow embedding would outlive its replacement.
  const show = () => (shown = shown.then(replace));
  el.style.width = "100%";
  model.on(["item", "failure"], show);
  model.on("cursor", moveCursor);
  show();
}
