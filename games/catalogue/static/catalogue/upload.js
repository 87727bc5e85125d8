// Send the chosen files one at a time, with a progress bar. A plain form would lose the folders'
// names, stop at a hundred files, and start again from nothing when the Wi-Fi drops.

const form = document.getElementById("upload");
const bar = form.querySelector("progress");
const status = form.querySelector("[role=status]");
const token = form.elements.csrfmiddlewaretoken.value;
const ATTEMPTS = 4;

function post(url, fields, onProgress) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ csrfmiddlewaretoken: token, ...fields })) {
    body.append(name, value);
  }
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", url);
    request.upload.onprogress = onProgress;
    request.onerror = () => reject(new Error(document.body.dataset.offline));
    request.onload = () => {
      if (request.status < 300) return resolve(request);
      const page = new DOMParser().parseFromString(request.responseText, "text/html");
      const reason = page.querySelector("main p")?.textContent.trim();
      reject(new Error(reason ?? document.body.dataset.failed));
    };
    request.send(body);
  });
}

async function withRetries(action) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * attempt));
    }
  }
}

async function send(files) {
  const addresses = JSON.parse((await post(form.action, { one_by_one: 1 })).responseText);
  bar.max = files.reduce((total, { file }) => total + file.size, 1);
  let sent = 0;
  for (const [number, { name, file }] of files.entries()) {
    status.textContent = `${number + 1} / ${files.length} · ${name}`;
    await withRetries(() =>
      post(addresses.receive, { number, name, file }, ({ loaded }) => (bar.value = sent + loaded)),
    );
    sent += file.size;
  }
  location.assign((await withRetries(() => post(addresses.check, {}))).responseURL);
}

// A dropped folder is one entry, which gives its content a batch at a time.
async function dropped(entries) {
  const found = [];
  for (const entry of entries) {
    if (entry.isFile) {
      found.push({
        name: entry.fullPath.slice(1),
        file: await new Promise((...ends) => entry.file(...ends)),
      });
      continue;
    }
    const reader = entry.createReader();
    const nextBatch = () => new Promise((...ends) => reader.readEntries(...ends));
    for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
      found.push(...(await dropped(batch)));
    }
  }
  return found;
}

async function start(chosen) {
  const files = chosen.filter(({ file }) => !/^\.|^thumbs\.db$|^desktop\.ini$/i.test(file.name));
  if (!files.length || !bar.hidden) return;
  bar.hidden = false;
  try {
    await send(files);
  } catch (error) {
    status.textContent =
      error instanceof SyntaxError ? document.body.dataset.failed : error.message;
  }
  bar.hidden = true;
  form.reset();
}

for (const part of form.querySelectorAll("[data-scripted]")) part.hidden = !part.hidden;
form.addEventListener("change", ({ target }) => {
  start([...target.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  event.preventDefault();
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
  dropped(entries.filter(Boolean)).then(start);
});
