// Finds the button that a key presses.

// The key's own character first. On a layout with other characters there, its place on the keyboard.
function namesOf(event) {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const byPlace = place && !event.shiftKey && !/^[a-z0-9]$/i.test(event.key);
  const modifier = event.ctrlKey || event.metaKey ? "control+" : "";
  // Ctrl with + or 0 is the browser's zoom.
  const names = byPlace && !(modifier && /\d/.test(place)) ? [event.key, place] : [event.key];
  return names.map((name) => modifier + name.toLowerCase());
}

function buttonFor(event, scope) {
  const buttons = [...scope.querySelectorAll("[aria-keyshortcuts]")];
  const keysOf = (button) => button.getAttribute("aria-keyshortcuts").toLowerCase().split(" ");
  return namesOf(event).map((name) => buttons.find((button) => keysOf(button).includes(name))).find(Boolean);
}

// Safari ends a composition before its Enter arrives, and marks that Enter only by its code.
const endsComposition = (event) => event.isComposing || event.keyCode === 229;
