// Keeps what is typed between an Enter and its answer, and types it again into the field that follows.
// The field's `data-entered` changes, or another field takes its place, once the Enter is dealt with.

function watchLines(app) {
  let held = null;

  function enter(field, submit, lines = []) {
    if (held) held.lines.push(field.value);
    else {
      held = { field, entered: field.dataset.entered, submit, lines };
      submit();
    }
    Object.assign(field, { value: "", typing: true });
  }

  function resume(send) {
    const field = held && app.querySelector("[data-entered]");
    if (!held || (field === held.field && field.dataset.entered === held.entered)) return;
    const { submit, lines } = held;
    const unfinished = held.field.value;
    held = null;
    if (!field) return;
    const [next, ...later] = [...lines, unfinished];
    // A line that was refused is still the field's value, and so comes back.
    Object.assign(field, { value: field.getAttribute("value") + next, typing: true });
    if (next) send(field.dataset.id, field.value);
    if (!later.length) return;
    enter(field, submit, later.slice(0, -1));
    field.value = later.at(-1);
  }

  return { enter, resume, holds: (field) => held?.field === field };
}
