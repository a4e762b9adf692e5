// Makes sure that the page's Python hears whatever a field shows, before any tap that could save it.

// `send(key, value)` gives the message's number, and `heard()` that of the latest one answered.
function watchFields(root, send, heard) {
  const isField = (element) => element.matches("input:not([type=file], [type=range]), select");
  const textOf = (field) => (field.validity.badInput ? "?" : field.value); // a half-typed date has no value
  const isUnanswered = (field) => field.sentAs > heard();
  // Python writes a number its own way, which must wait until the person has left the field.
  const isRewritten = (field) => field.inputMode === "numeric" || field.type === "date";

  function report(field, text = textOf(field)) {
    field.told = text;
    field.sentAs = send(field.dataset.id, text);
    field.isAhead = () =>
      isUnanswered(field) || field.composing || field.validity.badInput ||
      (isRewritten(field) && root.getRootNode().activeElement === field);
  }

  const reachable = () => [...(root.querySelector("dialog") ?? root).querySelectorAll("[data-id]")].filter(isField);

  root.addEventListener("input", ({ target }) => isField(target) && report(target));
  root.addEventListener("compositionstart", ({ target }) => (target.composing = true));
  root.addEventListener("compositionend", ({ target }) => (target.composing = false));
  root.addEventListener("focusin", ({ target }) => target.inputMode === "numeric" && target.select());

  return {
    // A field can change with no event: by autofill, or as a date that is left half typed.
    flush: () => reachable().forEach((field) => textOf(field) !== field.told && report(field)),
    unanswered: () => reachable().filter(isUnanswered).map((field) => [field.dataset.id, field.value]),
    retype(typed) {
      for (const [key, text] of typed) {
        const field = reachable().find((each) => each.dataset.id === key);
        if (field) report(Object.assign(field, { value: text }));
      }
    },
    empty(field, sentAs) {
      Object.assign(field, { value: "", told: "", sentAs });
    },
  };
}
