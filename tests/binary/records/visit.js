// Uses the page in `setup` as a reader would, and leaves what it saw in a <pre>, as JSON.

const frame = document.createElement("iframe");
frame.width = setup.width;
frame.height = 800;
frame.srcdoc = setup.page;
frame.onload = () => {
  const page = frame.contentDocument;
  const { KeyboardEvent, MouseEvent, Event } = frame.contentWindow;
  const one = selector => page.querySelector(selector);
  const all = selector => [...page.querySelectorAll(selector)];
  const squares = kind => all(`.square.${kind}`).map(square => square.id);
  const press = key => page.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

  const seen = { errors: [], steps: {}, name: one("#black").textContent };
  frame.contentWindow.onerror = message => seen.errors.push(message);
  const step = (name, act) => {
    act();
    const discs = `${squares("black").length}-${squares("white").length}`;
    seen.steps[name] = `${discs} last:${squares("last")} legal:${squares("legal")}`;
  };

  step("start", () => {});
  step("right arrow", () => press("ArrowRight"));
  step("board", () => one("#a1").click());
  step("previous", () => one("#previous").click());
  step("end key", () => press("End"));
  step("past the end", () => press("ArrowRight"));
  step("move list", () => all("#moves button")[1].click());
  const clientX = one("#graph").getBoundingClientRect().left;
  step("graph", () => one("#graph").dispatchEvent(new MouseEvent("click", { clientX })));

  seen.better = all("#moves button").flatMap(button => (button.click(), squares("better")));
  seen.marked = all("#moves .mistake, #moves .blunder").length;
  seen.dots = all("#graph circle").length;
  seen.players = all("#players td:last-child").length;
  seen.overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  seen.outside = all("[src], [href], b").length;

  step("second game before its pass", () => {
    one("#games").selectedIndex = 1;
    one("#games").dispatchEvent(new Event("change"));
    press("End");
    press("ArrowLeft");
  });

  const escaped = letter => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const report = document.createElement("pre");
  report.textContent = JSON.stringify(seen).replace(/[<>&]/g, escaped);
  document.body.replaceChildren(report);
};
document.body.append(frame);
