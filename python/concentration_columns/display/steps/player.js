const MILLISECONDS_A_STEP = 1400;

function render({ model, el, fillsWindow = false }) {
  const first = model.get("first");
  const last = model.get("last");
  let current = first;
  let timer = null;
  const drawings = {};

  const button = (textContent, title, onclick) =>
    element("button", { type: "button", textContent, title, onclick });
  const toFirst = button("First", "First step (Home)", () => jump(first));
  const back = button("‹ Back", "One step back (←)", () => jump(current - 1));
  const next = button("Next ›", "One step forward (→ or Space)", () => jump(current + 1));
  const toLast = button("Last", "Last step (End)", () => jump(last));
  const play = button("Play", "Play or pause (P)", playOrPause);
  const { events, wrong } = model.get("landmarks");
  const nextEvent = () => jump(events?.find((number) => number > current) ?? last);
  const skip = button("Skip ahead »", "Skip the iterations of a loop that change nothing (S)", nextEvent);
  const toWrong = button("Where it goes wrong", "Go to that step (W)", () => jump(wrong));
  const enlarge = button("Full screen", "Enter or leave full screen (F)", () => screen.toggle());
  const slider = element("input", { type: "range", min: first, max: last, ariaLabel: "Step" });
  slider.oninput = () => jump(slider.valueAsNumber);
  const counter = element("span", { className: "cc-counter" });
  const stage = element("div", { className: "cc-stage" });
  const spoken = element("div", { className: "cc-spoken", ariaLive: "polite" });
  const shortcuts = [...(events ? [skip] : []), ...(wrong === null ? [] : [toWrong])];
  const controls = [toFirst, back, next, toLast, play, ...shortcuts, slider, counter, enlarge];
  const hideStill = element("style", {});
  const player = element(
    "div",
    { className: "cc-player", tabIndex: 0, role: "group", ariaLabel: model.get("title") },
    hideStill,
    element("div", { className: "cc-title", textContent: model.get("title") }),
    element("div", { className: "cc-controls" }, ...controls),
    stage,
    spoken,
  );
  const screen = largeScreen(player, stage, enlarge, fillsWindow, () => {
    screen.fit(Object.values(drawings));
    draw();
  });

  function draw() {
    hideStill.textContent = model.get("hide_still");
    slider.value = current;
    // A button that is really disabled would lose the focus, and the arrow keys with it.
    toFirst.ariaDisabled = back.ariaDisabled = String(current === first);
    toLast.ariaDisabled = next.ariaDisabled = skip.ariaDisabled = String(current === last);
    play.textContent = timer === null ? "Play" : "Pause";
    const html = Object.assign(drawings, model.get("page"))[current];
    stage.classList.toggle("cc-waiting", html === undefined);
    if (html === undefined) {
      counter.textContent = `Waiting for Python to draw step ${current}…`;
      return;
    }
    counter.textContent = `Step ${current} of ${last}`;
    stage.innerHTML = html;
    spoken.textContent = stage.firstChild.firstChild.textContent;
    if (screen.isLarge()) screen.shrinkToFit();
    // The stage never shrinks, so the page does not jump about under the mouse.
    else stage.style.minHeight = `${stage.offsetHeight}px`;
  }

  function go(number) {
    current = Math.max(first, Math.min(last, number));
    if (current === last) pause();
    draw();
    if (!(current in drawings)) {
      model.set("wanted", current);
      model.save_changes();
    }
  }

  function jump(number) {
    pause();
    go(number);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
  }

  function playOrPause() {
    if (timer !== null) return jump(current);
    timer = setInterval(() => go(current + 1), MILLISECONDS_A_STEP);
    go(current === last ? first : current + 1);
  }

  takeKeys(player, {
    ArrowLeft: back.onclick,
    ArrowRight: next.onclick,
    " ": (event) => jump(current + (event.shiftKey ? -1 : 1)),
    // A presenter's remote control sends these two.
    PageUp: back.onclick,
    PageDown: next.onclick,
    Home: toFirst.onclick,
    End: toLast.onclick,
    p: playOrPause,
    P: playOrPause,
    ...(events && { s: nextEvent, S: nextEvent }),
    ...(wrong !== null && { w: toWrong.onclick, W: toWrong.onclick }),
    f: screen.toggle,
    F: screen.toggle,
    // A saved page has no notebook to give the keys back to.
    ...(fillsWindow && { Escape() {} }),
  });
  model.on("change:page", draw);
  model.on("change:hide_still", draw);
  el.append(player);
  revealOnceDrawn(player);
  go(first);
  return () => {
    pause();
    screen.stop();
  };
}

export default { render };
