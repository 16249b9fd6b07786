/** Fitting a drawing into a box that cannot scroll. */

const STEPS = 7;

/**
 * Sets the largest type, within a range of pixels, at which nothing is cut off, in whichever layout allows the larger.
 * @param {HTMLElement} drawing
 * @param {number} least
 * @param {number} most
 * @param {number} [height] In pixels. By default, the drawing's own.
 */
export function fitDrawing(drawing, least, most, height) {
  const boxes = [drawing, ...drawing.querySelectorAll(".scroll, .branch")];
  const fitsAt = (/** @type {number} */ size) => {
    drawing.style.fontSize = `${size}px`;
    const tall = drawing.scrollHeight > (height ?? drawing.clientHeight) + 1;
    return !tall && boxes.every((box) => box.scrollWidth <= box.clientWidth + 1);
  };
  const largest = (/** @type {boolean} */ flat) => {
    drawing.classList.toggle("flat", flat);
    if (fitsAt(most)) return most;
    let [low, high] = [least, most];
    for (let step = 0; step < STEPS; step++) {
      const size = (low + high) / 2;
      if (fitsAt(size)) low = size;
      else high = size;
    }
    return low;
  };
  const tall = largest(false);
  const flat = tall < most && drawing.querySelector(".bout") ? largest(true) : 0;
  drawing.classList.toggle("flat", flat > tall);
  drawing.style.fontSize = `${Math.max(tall, flat)}px`;
}
