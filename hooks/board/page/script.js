// The page arrives rendered, so this script holds no sentence and builds no markup. It must stay ASCII.

const FIRST_SHOWN = 20;
const MORE_SHOWN = 100;
const POLL_MS = 1000;

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byKey = (key) => all("[data-key]").find((element) => element.dataset.key === key);
const shownIn = (column) => all(".task:not([hidden]) button", column);

const [search, owner, dialog, details] = ["#search", "#owner", "dialog", "#details"].map((selector) => one(selector));
/** How many tasks a column shows, once its reader has asked for more. */
const limits = new Map();
const searchable = new WeakMap();
/** Each region as the server last sent it. */
const received = new Map();
let opened;

// Searching

/** Letter case and the dots of the Russian "yo" make no difference. */
function fold(text) {
  return text.normalize("NFC").toLowerCase().replaceAll("\u0451", "\u0435");
}

function textOf(task) {
  if (!searchable.has(task)) searchable.set(task, fold(task.textContent + one("template", task).content.textContent));
  return searchable.get(task);
}

function filter() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const matches = (task) =>
    (owner.value === "" || task.dataset.owner === owner.value) && words.every((word) => textOf(task).includes(word));
  let total = 0;
  for (const column of all(".column")) {
    const limit = limits.get(column.id) ?? FIRST_SHOWN;
    let count = 0;
    for (const task of all(".task", column)) task.hidden = !matches(task) || ++count > limit;
    one(".count", column).textContent = count;
    one(".more", column).hidden = count <= limit;
    total += count;
  }
  const isFiltered = words.length > 0 || owner.value !== "";
  one("#found b").textContent = total;
  one("#found").hidden = !isFiltered || total === 0;
  one("#nothing-found").hidden = !isFiltered || total > 0;
}

function showMore(column) {
  const count = shownIn(column).length;
  limits.set(column.id, count + MORE_SHOWN);
  filter();
  shownIn(column)[count]?.focus();
}

// A task's details

function openTask(key) {
  opened = { key };
  fillDetails();
  dialog.showModal();
  dialog.scrollTop = 0;
}

function fillDetails() {
  const template = byKey(opened.key)?.closest(".task").querySelector("template");
  one("#gone").hidden = template !== undefined;
  // Leaving unchanged details alone keeps the reader's selection.
  if (template === undefined || template.innerHTML === opened.source) return;
  opened.source = template.innerHTML;
  details.replaceChildren(template.content.cloneNode(true));
}

// The keyboard

function neighbour(button, key) {
  const columns = all(".column").map(shownIn).filter((buttons) => buttons.length > 0);
  if (button === search) return key === "ArrowDown" || key === "Enter" ? columns[0]?.[0] : undefined;
  const x = columns.findIndex((buttons) => buttons.includes(button));
  if (x < 0) return undefined;
  const y = columns[x].indexOf(button);
  const beside = (buttons) => buttons?.[y] ?? buttons?.at(-1);
  return {
    ArrowUp: columns[x][y - 1],
    ArrowDown: columns[x][y + 1],
    ArrowLeft: beside(columns[x - 1]),
    ArrowRight: beside(columns[x + 1]),
    Home: columns[x][0],
    End: columns[x].at(-1),
  }[key];
}

function onKey(event) {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  // In a Russian layout that key types a full stop.
  const wantsSearch = (event.key === "/" || event.code === "Slash") && event.target !== search;
  const target = wantsSearch ? search : neighbour(event.target, event.key);
  if (target === undefined) return;
  event.preventDefault();
  target.focus();
}

// Live updates

function update(page) {
  const focused = document.activeElement.dataset.key;
  const unfolded = all("details[open] > summary").map((summary) => summary.dataset.key);
  const [chosen] = owner.selectedOptions;
  const { scrollTop } = dialog;

  for (const fresh of all("[data-region]", page)) {
    const { region } = fresh.dataset;
    const source = fresh.innerHTML;
    if (received.get(region) !== source) one(`[data-region="${region}"]`).replaceChildren(...fresh.childNodes);
    received.set(region, source);
  }
  if (![...owner.options].some(({ value }) => value === chosen.value)) owner.append(chosen);
  owner.value = chosen.value;
  filter();
  if (dialog.open) fillDetails();

  for (const key of unfolded) byKey(key)?.parentElement.setAttribute("open", "");
  dialog.scrollTop = scrollTop;
  if (focused !== undefined) returnFocus(focused);
}

/** A task may have moved to a part of a column that is not shown yet, or be gone. */
function returnFocus(key) {
  const element = byKey(key);
  const task = element?.closest(".task");
  if (task?.hidden) {
    const column = task.closest(".column");
    limits.set(column.id, Math.max(shownIn(column).length, FIRST_SHOWN, all(".task", column).indexOf(task) + 1));
    filter();
  }
  (element?.checkVisibility() ? element : dialog.open ? one("#close") : search).focus({ preventScroll: true });
}

async function poll(etag = "") {
  const trouble = one("#trouble");
  let problem = trouble.textContent;
  try {
    if (!document.hidden) {
      const response = await fetch("/", { headers: { "if-none-match": etag } });
      const text = await response.text();
      problem = response.status >= 400 ? text : "";
      if (response.ok) update(new DOMParser().parseFromString(text, "text/html"));
      etag = response.headers.get("etag") ?? etag;
    }
  } catch {
    problem = trouble.dataset.offline;
  }
  if (problem !== trouble.textContent) trouble.textContent = problem;
  trouble.hidden = problem === "";
  setTimeout(poll, POLL_MS, etag);
}

search.addEventListener("input", filter);
owner.addEventListener("change", filter);
document.addEventListener("keydown", onKey);
dialog.addEventListener("close", () => dialog.open || returnFocus(opened.key));
document.addEventListener("click", ({ target }) => {
  if (target.matches("#close")) dialog.close();
  else if (target.matches(".more")) showMore(target.closest(".column"));
  else if (target.matches(".task button")) openTask(target.dataset.key);
});
if (document.documentElement.dataset.mode === "live") {
  for (const region of all("[data-region]")) received.set(region.dataset.region, region.innerHTML);
  poll();
}
filter();
document.body.classList.add("ready");
