// Draws a saved report, and works its replay from the positions stored in the file.

const { page, charts, boards, positions } = JSON.parse(document.getElementById("report").textContent);
const control = (id) => document.querySelector(`[data-id="${id}"]`);
const ignore = () => {};

patch(document.querySelector(".orion > div"), page, ignore);
const slider = control("replay.slider");

function show(wanted) {
  const move = Math.max(0, Math.min(wanted, positions.length - 1));
  const position = positions[move];
  slider.value = move;
  patch(control("replay.move"), position.caption, ignore);
  patchChildren(control("replay.boards"), position.boards.map((board) => JSON.parse(boards[board])), ignore);
  for (const chart of Bokeh.documents) {
    const cursor = chart.get_model_by_name("cursor");
    cursor?.setv({ location: cursor.tags[0] === "move" ? position.place : position.round });
  }
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
document.addEventListener("click", ({ target }) => {
  const [kind, detail] = target.closest("button[data-id]")?.dataset.id.split(".") ?? [];
  if (kind === "replay") show(slider.valueAsNumber + (detail === "next" ? 1 : -1));
  if (kind !== "jump") return;
  show(Number(detail));
  document.querySelector("[data-reveal]").scrollIntoView();
});
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // The slider steps by itself, and with Alt an arrow is the browser's Back or Forward.
  if (!step || event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(slider.valueAsNumber + step);
});

show(positions.length - 1);
for (const place of document.querySelectorAll("[data-chart]")) {
  Bokeh.embed.embed_item(charts[place.dataset.chart], place.appendChild(document.createElement("div")));
}
