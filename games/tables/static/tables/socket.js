// Keeps one htmx WebSocket alive: answers its heartbeat, and replaces it when it goes silent.

const SILENCE_LIMIT = 7500; // the server pings every 3 s
const ANSWER_LIMIT = 4000; // of silence after an action

export const readHeader = (message) => JSON.parse(message.slice(4, message.indexOf("-->")));

// `on.before(header)` says whether htmx should swap the message; `on.after` and `on.down` follow.
export function keepSocket(url, on) {
  let holder = null;
  let wrapper = null;
  let watchdog = 0;
  let failures = 0;
  let isAsking = false;

  function expectWithin(milliseconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, milliseconds);
  }

  // A half-open socket never finishes closing, so we discard it instead of waiting.
  function abandon() {
    clearTimeout(watchdog);
    if (holder) htmx.swap(holder, "", { swapStyle: "delete" });
    holder = wrapper = null;
  }

  function drop() {
    abandon();
    watchdog = setTimeout(open, Math.min(200 * 2 ** failures++, 5000) * (0.5 + Math.random() / 2));
    on.down();
  }

  function open() {
    abandon();
    const mine = document.createElement("div");
    holder = mine;
    const listen = (name, handle) =>
      mine.addEventListener(name, (event) =>
        mine === holder ? handle(event) : event.preventDefault(),
      );
    listen("htmx:wsOpen", ({ detail }) => (wrapper = detail.socketWrapper));
    listen("htmx:wsClose", drop);
    listen("htmx:wsBeforeMessage", (event) => {
      const header = readHeader(event.detail.message);
      failures = 0;
      isAsking = false;
      expectWithin(SILENCE_LIMIT);
      if (header.ping) wrapper.send(JSON.stringify({ pong: header.ping }));
      if (header.ping || !on.before(header)) event.preventDefault();
    });
    listen("htmx:wsAfterMessage", ({ detail }) => on.after(readHeader(detail.message)));
    mine.hidden = true;
    mine.setAttribute("hx-ext", "ws");
    mine.setAttribute("ws-connect", url);
    document.body.append(mine);
    expectWithin(SILENCE_LIMIT);
    htmx.process(mine);
  }

  htmx.config.wsReconnectDelay = () => 2 ** 31 - 1; // reconnecting is done here
  htmx.createWebSocket = (address) => {
    const socket = new WebSocket(address);
    // A drop is no error on this Wi-Fi, and htmx would log it as one. The close follows.
    socket.addEventListener("error", (event) => event.stopImmediatePropagation());
    return socket;
  };
  open();
  return {
    send(fields) {
      wrapper.send(JSON.stringify(fields));
      if (!isAsking) expectWithin(ANSWER_LIMIT);
      isAsking = true;
    },
    restart() {
      failures = 0;
      drop();
    },
  };
}
