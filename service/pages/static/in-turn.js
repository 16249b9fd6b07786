/** Asking a service whose queue of readers may be full. */

/**
 * Like `fetch`, but while the queue is full it waits as long as it is told and asks again, until `signal` aborts.
 * Each wait is stretched by chance, so that a hall that was turned away together does not come back together.
 * @param {string | URL} address
 * @param {RequestInit & {signal: AbortSignal}} request
 * @returns {Promise<Response>} The last refusal, if the time ran out during a wait.
 */
export async function fetchInTurn(address, request) {
  for (;;) {
    const response = await fetch(address, request);
    if (response.status !== 429) return response;
    const text = await response.text();
    const refusal = new Response(text, { status: response.status, headers: response.headers });
    if (!text.includes('"too_many_readers"')) return refusal;
    const seconds = Number(response.headers.get("Retry-After")) || 1;
    await new Promise((resolve) => {
      setTimeout(resolve, seconds * 1000 * (1 + Math.random() / 2));
      request.signal.addEventListener("abort", resolve);
    });
    if (request.signal.aborted) return refusal;
  }
}
