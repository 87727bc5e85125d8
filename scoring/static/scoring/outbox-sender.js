// Delivers what a closed tab left in the outbox, from whichever page is opened next.

import { csrfToken } from "../js/csrf.js";
import { toast } from "../js/toast.js";
import { readHeader } from "../tables/socket.js";
import "./notices.js";
import * as outbox from "./outbox.js";

const words = document.getElementById("notices").dataset;
const RETRY = 2000;

async function post(table, fields) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 6000);
  const response = await fetch(`${table}/act`, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    signal: timeout.signal,
  });
  if (response.status === 404) return { code: "gone", message: words.gone };
  if (response.status === 403) await fetch(`${table}/scene`); // which renews the CSRF token
  return response.ok ? readHeader(await response.text()).receipts[0] : null;
}

async function deliver(table) {
  let receipt = null;
  await outbox.drain(table, async (fields) => {
    // Asking again about a deleted sheet would count as guessing codes.
    if (receipt?.code === "gone") return receipt;
    while (true) {
      receipt = await post(table, fields).catch(() => null);
      if (receipt && !receipt.wait) return receipt;
      await new Promise((resolve) => setTimeout(resolve, receipt?.wait ?? RETRY));
    }
  });
  if (!outbox.refused().length) toast(words.delivered);
}

const tables = new Set(outbox.waiting().map((entry) => entry.table));
tables.delete(document.getElementById("live")?.dataset.table); // an open sheet sends its own
tables.forEach(deliver);
