// In a notebook's cell or in someone's own app: fits a phone, and says what to do when Python doesn't answer.

const SILENCE = 2500; // ms before asking again, and as long again before saying so

// A bare `panel serve` page names no viewport, so a phone would draw it at a laptop's width.
if (!document.querySelector('meta[name="viewport"]')) {
  const viewport = { name: "viewport", content: "width=device-width, initial-scale=1" };
  document.head.append(Object.assign(document.createElement("meta"), viewport));
}

const renderPage = render;
render = ({ model, el }) => {
  const notice = Object.assign(document.createElement("p"), { className: "unanswered" });
  notice.setAttribute("role", "alert");
  let timer = null;

  function expectAnswer() {
    timer ??= setTimeout(() => {
      model.send_msg({ is_there: true }); // some taps change nothing, and so get no picture
      timer = setTimeout(() => {
        notice.textContent = model.unanswered;
        el.querySelector(".orion").prepend(notice);
      }, SILENCE);
    }, SILENCE);
  }

  function heard() {
    clearTimeout(timer);
    timer = null;
    notice.remove();
  }

  model.on("picture", heard);
  model.on("msg:custom", heard);
  for (const kind of ["click", "input"]) el.addEventListener(kind, expectAnswer);
  renderPage({ model, el });
  expectAnswer();
};
