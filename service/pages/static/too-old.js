/** Tells a browser that cannot run the pages so. Any browser can read this file: it is ES5, and not a module. */

// `replaceAll` came with Chromium 85, and `BigInt64Array` with Safari 15.
if (!("replaceAll" in String.prototype && "BigInt64Array" in window)) {
  document.body.innerHTML =
    '<p role="alert" style="margin:0;padding:2em;background:#fff;color:#000;font:24px sans-serif">' +
    "This browser is too old for roundbook. It needs Chrome 85, Safari 15 (iOS 15) or later. " +
    "Update it, or use another device.</p>";
}
