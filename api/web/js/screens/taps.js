// The second half of a double tap is dropped: it would act twice, or on whatever the first half has put there.

const DOUBLE_TAP_MS = 450;
const SAME_PLACE_PX = 24;
/** Where tapping again and again is meant. */
const REPEATING = '[data-repeats], input:not([type="radio"]), textarea, select';

export function dropDoubleTaps() {
  let touched = false;
  /** @type {MouseEvent | null} */
  let recent = null;
  addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType !== "mouse"), { capture: true });

  /** @param {MouseEvent} event */
  function guard(event) {
    // A key or a script clicks with a count of 0. Only a mouse counts further in every browser.
    if (event.detail === 0 || (event.target instanceof Element && event.target.closest(REPEATING))) return;
    const near = recent && Math.hypot(event.clientX - recent.clientX, event.clientY - recent.clientY) < SAME_PLACE_PX;
    if (touched ? near : event.detail === 2) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    recent = event;
    setTimeout(() => (recent = recent === event ? null : recent), DOUBLE_TAP_MS);
  }
  addEventListener("click", guard, { capture: true });
}
