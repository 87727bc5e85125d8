// Behaviour that any page asks for with an attribute:
//   data-open="id"   opens that dialog        data-close     closes the dialog around it
//   data-back        goes back if it can      data-print     prints
//   data-share="url" shares or copies a link  data-confirm   on a form, asks before sending

import { csrfToken } from "./csrf.js";
import { toast } from "./toast.js";

const words = document.body.dataset;

async function share(url, button) {
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  // The clipboard API needs HTTPS, which the house network lacks.
  const field = Object.assign(document.createElement("input"), { value: url });
  button.after(field);
  field.select();
  toast(document.execCommand("copy") ? words.copied : url);
  field.remove();
  button.focus();
}

document.addEventListener("click", (event) => {
  if (event.target.matches("dialog.drawer")) return event.target.close(); // its backdrop
  const button = event.target.closest(
    "[data-open], [data-close], [data-back], [data-print], [data-share]",
  );
  if (!button) return;
  const asked = button.dataset;
  if ("close" in asked) button.closest("dialog").close();
  if ("open" in asked) document.getElementById(asked.open).showModal();
  if ("print" in asked) print();
  if ("share" in asked) share(asked.share, button);
  if ("back" in asked && history.length > 1 && document.referrer.startsWith(location.origin)) {
    event.preventDefault();
    history.back();
  }
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  },
  { capture: true },
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});
document.addEventListener("htmx:sendError", () => toast(words.offline));
document.addEventListener("htmx:timeout", () => toast(words.offline));
document.addEventListener("htmx:responseError", () => toast(words.failed));
