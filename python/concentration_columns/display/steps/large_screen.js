const LARGEST_ZOOM = 8;
// Below this the text cannot be read, so the stage scrolls instead.
const SMALLEST_ZOOM = 0.6;
const MOST_STEPS_MEASURED = 40;

// Lets `button` put `player` on the whole screen, where its `stage` is as large as will fit.
// `onResize` is called whenever the room for the stage has changed.
function largeScreen(player, stage, button, fillsWindow, onResize) {
  let zoom = 1;
  // Where the browser refuses full screen, as in some frames, the player covers its window.
  const coversWindow = () => player.hasAttribute("popover");
  const isFullScreen = () => player.matches(":fullscreen") || coversWindow();
  const isLarge = () => fillsWindow || isFullScreen();

  async function toggle() {
    if (coversWindow()) player.removeAttribute("popover");
    else if (isFullScreen()) await document.exitFullscreen();
    else await enter();
    update();
    player.focus({ preventScroll: true });
  }

  async function enter() {
    // The notebook behind must not close up, or it would have scrolled when we come back.
    player.parentElement.style.minHeight = `${player.offsetHeight}px`;
    try {
      await player.requestFullscreen();
    } catch {
      if (fillsWindow) return;
      player.setAttribute("popover", "manual");
      player.showPopover?.();
    }
  }

  function update() {
    player.classList.toggle("cc-large", isLarge());
    button.textContent = isFullScreen() ? "Leave full screen" : "Full screen";
    if (!isFullScreen()) player.parentElement?.style.removeProperty("min-height");
    onResize();
  }

  function setZoom(value) {
    zoom = value;
    stage.style.setProperty("--cc-zoom", zoom);
  }

  function shrinkToFit() {
    const overflows = () =>
      stage.scrollHeight > stage.clientHeight || stage.scrollWidth > stage.clientWidth;
    while (zoom > SMALLEST_ZOOM && overflows()) setZoom(zoom * 0.97);
  }

  // Finds one size for all the `drawings`, so that the board keeps still from step to step.
  function fit(drawings) {
    if (!isLarge()) return;
    const shown = stage.innerHTML;
    const stride = Math.ceil(drawings.length / MOST_STEPS_MEASURED);
    setZoom(LARGEST_ZOOM);
    for (const html of drawings.filter((_, at) => (drawings.length - 1 - at) % stride === 0)) {
      stage.innerHTML = html;
      shrinkToFit();
    }
    stage.innerHTML = shown;
  }

  const observer = new ResizeObserver(() => isLarge() && onResize());
  observer.observe(player);
  player.onfullscreenchange = update;
  player.addEventListener("keydown", ({ key }) => key === "Escape" && isFullScreen() && toggle());
  player.classList.toggle("cc-large", fillsWindow);
  button.hidden = fillsWindow && !document.fullscreenEnabled;
  return { toggle, isLarge, fit, shrinkToFit, stop: () => observer.disconnect() };
}
