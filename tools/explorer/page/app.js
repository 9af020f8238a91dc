// Keeps the settings, asks the server, and shows its answers. Names only ever become text nodes.
import { Canvas, parseSvg } from "./canvas.js";

/**
 * @typedef {{method: string, k: number, k_for: Record<string, number>, reduce: string,
 *            min_count: number, focus: string | null}} Settings
 * @typedef {{events: string[], place: DOMRect}} Anchor
 */

/** @type {(id: string) => any} */
const $ = (id) => document.getElementById(id);
/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => any} */
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const canvas = new Canvas($("canvas"));
/** @type {Settings} */
let settings;
/** @type {Settings[]} */
let history = [];
/** @type {any} */
let log;
/** @type {Set<string>} */
const ticked = new Set();
let generation = 0;
let pictureText = "";
/** @type {Element | undefined} */
let inspected;

/** @type {(name: string) => number} */
const kOf = (name) => (Object.hasOwn(settings.k_for, name) ? settings.k_for[name] : settings.k);
const around = () => (ticked.size ? [...ticked] : Object.keys(settings.k_for).filter((name) => kOf(name) > settings.k));
/** @type {(trace: string[]) => string} */
const spell = (trace) => (trace.length === 0 || trace.some((name) => /[\s[]/.test(name)) ? JSON.stringify(trace) : trace.join(" "));
/** @type {(value: number | null) => string} */
const percent = (value) => (value === null ? "–" : `${Number((100 * value).toPrecision(3))}%`);

/** @type {(path: string, body: BodyInit) => Promise<any>} */
async function post(path, body) {
  const response = await fetch(`api/${path}`, { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } });
  const reply = response.ok ? await response.json() : { error: `The explorer refused: ${response.statusText}` };
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** @type {(question: string, extra?: object) => Promise<any>} */
function ask(question, extra = {}) {
  return post(question, JSON.stringify({ ...settings, around: around(), ...extra }));
}

/** @type {(text: string, isBusy?: boolean) => void} */
function status(text, isBusy = false) {
  $("status").textContent = text;
  $("cancel").hidden = !isBusy;
}

/** @type {(changes: Partial<Settings>, anchor?: Anchor) => Promise<void>} */
function change(changes, anchor) {
  history.push(settings);
  settings = { ...settings, ...changes };
  settings.k_for = Object.fromEntries(Object.entries(settings.k_for).filter(([, k]) => k !== settings.k));
  return refresh(anchor);
}

/** @type {(k: number) => number} */
const allowed = (k) => Math.max(1, Math.min(log.max_k, Math.round(k) || 1));

/** @type {(names: string[], k: (name: string) => number, anchor?: Anchor) => Promise<void>} */
function setK(names, k, anchor) {
  return change({ k_for: { ...settings.k_for, ...Object.fromEntries(names.map((name) => [name, allowed(k(name))])) } }, anchor);
}

function listEvents() {
  const wanted = $("search").value.toLowerCase();
  const focused = document.activeElement?.id;
  /** @type {{name: string, count: number}[]} */
  const found = log.events.filter((/** @type {any} */ event) => event.name.toLowerCase().includes(wanted));
  const rows = found.slice(0, 300).map(({ name, count }, i) => {
    const tick = make("input", { type: "checkbox", id: `tick-${i}`, checked: ticked.has(name) });
    tick.onchange = () => {
      if (!ticked.delete(name)) ticked.add(name);
      refresh();
    };
    const k = make("input", { type: "number", id: `k-${i}`, min: 1, max: log.max_k, value: kOf(name), ariaLabel: `k for ${name}` });
    k.onchange = () => setK([name], () => k.valueAsNumber);
    return make("li", {}, make("label", { className: kOf(name) > settings.k ? "raised" : "" }, tick, name), make("small", {}, `${count}`), k);
  });
  $("events").replaceChildren(...rows, found.length > 300 ? `Search to see the other ${found.length - 300}.` : "");
  if (focused) $(focused)?.focus({ preventScroll: true });
}

/** @type {(id: string, traces: string[][]) => void} */
function listTraces(id, traces) {
  const item = (/** @type {string[]} */ trace) => {
    const onclick = () => follow(($("trace").value = spell(trace)));
    return make("li", {}, make("button", { onclick }, spell(trace).slice(0, 400)));
  };
  $(id).replaceChildren(...traces.map(item));
}

/** @type {(model: any) => void} */
function showFigures(model) {
  for (const id of ["states", "transitions", "size", "merged", "command"]) $(id).textContent = model[id];
  for (const id of ["precision", "conditional"]) $(id).textContent = percent(model[id]);
  const { accuracy, f1, bcr } = model.scores ?? {};
  $("scores").textContent = model.scores ? `On these traces: accuracy ${percent(accuracy)}, F1 ${percent(f1)}, BCR ${percent(bcr)}` : "";
  listTraces("unlogged", model.unlogged);
}

/** @type {(picture: any, names: string[], anchor?: Anchor) => void} */
function showPicture(picture, names, anchor) {
  canvas.show((pictureText = picture.svg));
  const parts = [...$("canvas").querySelectorAll(".node, .edge")].filter((part) => /^[se]\d/.test(part.id));
  for (const part of parts) {
    part.tabIndex = 0;
    part.setAttribute("role", "button");
    part.dataset.event = part.id[0] === "e" ? names[Number(part.id.split("_")[2])] : "";
  }
  const same = parts.find((part) => anchor?.events.includes(part.dataset.event));
  if (anchor && same) {
    canvas.moveTo(same, anchor.place);
    same.focus({ preventScroll: true });
  } else {
    canvas.fit();
  }
  $("canvas").classList.remove("stale");
  status(picture.partial ? "Too large to draw whole: these are the busiest arrows. Focus on an event to see more." : "");
}

/** The figures come first, then the plot and the layout. @type {(anchor?: Anchor) => Promise<void>} */
async function refresh(anchor) {
  const own = ++generation;
  for (const [id, value] of Object.entries(settings)) if ($(id)) $(id).value = value ?? "";
  $("undo").disabled = history.length === 0;
  $("error").hidden = true;
  $("canvas").classList.add("stale");
  $("detail-title").textContent = $("detail").textContent = "";
  listEvents();
  status("Working…", true);
  try {
    const model = await ask("model");
    if (own !== generation) return;
    showFigures(model);
    ask("plot").then((plot) => own === generation && $("plot").replaceChildren(parseSvg(plot.svg)));
    status("Laying out…", true);
    const picture = await ask("picture");
    if (own !== generation) return;
    showPicture(picture, model.events, anchor);
    await follow($("trace").value);
  } catch (problem) {
    if (own === generation) throw problem;
  }
}

/** @type {(text: string) => Promise<void>} */
async function follow(text) {
  /** @type {string[]} */
  let trace = text.split(/\s+/).filter(Boolean);
  try {
    if (text.trim().startsWith("[")) trace = JSON.parse(text).map(String);
  } catch {
    // Names may start with a bracket, and an array may be half typed.
  }
  const walk = text.trim() ? await ask("follow", { trace }) : null;
  if (text !== $("trace").value) return;
  const taken = new Set(walk?.arrows.map((/** @type {number[]} */ [from, to]) => `e${from}_${to}`));
  for (const arrow of $("canvas").querySelectorAll(".edge")) arrow.classList.toggle("on-path", taken.has(arrow.id.replace(/_\d+$/, "")));
  const expected = walk ? [...walk.expected, ...(walk.could_end ? ["the end"] : [])].join(", ") : "";
  const fault = walk?.position < trace.length ? `Fails at event ${walk.position + 1}, ${trace[walk.position]}` : "Ends early";
  $("verdict").textContent = !walk ? "" : walk.accepted ? "Accepted." : `${fault}. Expected: ${expected}.`;
}

/** Shows what is behind a state or an arrow. @type {(event: Event) => Promise<Anchor | undefined>} */
async function inspect(event) {
  const part = /** @type {Element} */ (event.target).closest("g[tabindex]");
  if (!part || $("canvas").classList.contains("stale")) return undefined;
  const [source, target] = part.id.slice(1).split("_").map(Number);
  inspected = part;
  const { events, traces, windows } = await ask("inspect", { source, target });
  const anchor = { events, place: part.getBoundingClientRect() };
  if (inspected !== part) return anchor;
  if (target === undefined) {
    $("detail-title").textContent = `State ${part.querySelector("text")?.textContent}${windows.length > 1 ? `, merged from ${windows.length},` : ""} sees ahead`;
    const item = (/** @type {any} */ one) => make("li", {}, [...one.events, ...(one.ends ? ["(end)"] : [])].join(" "));
    $("detail").replaceChildren(...windows.slice(0, 50).map(item));
  } else {
    $("detail-title").textContent = "Traces that take this arrow";
    listTraces("detail", traces);
  }
  return anchor;
}

/** @type {(event: MouseEvent | KeyboardEvent) => Promise<void>} */
async function adjust(event) {
  const anchor = await inspect(event);
  if (anchor?.events.length && settings.method === "ktails") {
    await setK(anchor.events, (name) => kOf(name) + (event.shiftKey ? -1 : 1), anchor);
  }
}

/** @type {(described: any) => Promise<void>} */
async function start(described) {
  $("open").hidden = Boolean(described.events);
  if (!described.events) return;
  log = described;
  history = [];
  ticked.clear();
  settings = { method: "ktails", k: 1, k_for: {}, reduce: "both", min_count: 1, focus: null };
  $("summary").textContent = log.summary.join(" ");
  $("method-row").hidden = !log.labelled;
  const choices = log.events.slice(0, 2000).map((/** @type {any} */ event) => new Option(event.name, event.name));
  $("focus").replaceChildren(new Option("everything", ""), ...choices);
  await refresh();
}

/** @type {(content: Blob, name: string) => Promise<void>} */
async function openLog(content, name) {
  if (content.size > 256 * 2 ** 20) throw new Error("The page takes up to 256 MiB; name a larger log on the command line.");
  const options = [...$("options").value.matchAll(/^(--[\w-]+)[ =]?(.*)$/gm)].flatMap(([, option, value]) =>
    value ? [`${option}=${value}`] : [option, ""]);
  await start(await post("open", new Blob([JSON.stringify({ name, options }), "\n", content])));
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  make("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}

function undo() {
  const earlier = history.pop();
  if (earlier) {
    settings = earlier;
    refresh();
  }
}

window.onunhandledrejection = (event) => {
  Object.assign($("error"), { hidden: false, textContent: event.reason.message });
  status("");
};
for (const id of ["method", "reduce"]) $(id).onchange = () => change({ [id]: $(id).value });
$("k").onchange = () => change({ k: allowed($("k").valueAsNumber) });
$("min_count").onchange = () => change({ min_count: Math.max(1, Math.round($("min_count").valueAsNumber) || 1) });
$("focus").onchange = () => change({ focus: $("focus").value || null });
$("ticked-k").onchange = () => setK([...ticked], () => $("ticked-k").valueAsNumber);
$("search").oninput = listEvents;
$("trace").oninput = () => follow($("trace").value);
$("undo").onclick = undo;
$("fit").onclick = () => canvas.fit();
$("cancel").onclick = () => post("cancel", "");
$("copy").onclick = () => navigator.clipboard.writeText($("command").textContent);
$("save-model").onclick = async () => download("model.json", (await ask("file")).text);
$("save-picture").onclick = () => download("model.svg", pictureText);
$("show-open").onclick = () => ($("open").hidden = !$("open").hidden);
$("tune").onclick = async () => {
  status("Tuning…", true);
  // The new horizons may raise other events, and the measure must stay on these.
  around().forEach((name) => ticked.add(name));
  const { met, k, k_for } = await ask("tune", { goal: $("goal").valueAsNumber });
  await change({ method: "ktails", k, k_for });
  if (!met) status("That goal is out of reach; this is the nearest.");
};
$("pasted").oninput = () => ($("file").value = "");
$("open").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  const [file] = $("file").files;
  openLog(file ?? new Blob([$("pasted").value]), file?.name ?? "pasted.log");
};
// Only a pointer that moves: one that rests on a new layout must not outdo the keyboard.
$("canvas").onmousemove = (/** @type {any} */ event) => {
  if ((event.movementX || event.movementY) && !inspected?.contains(event.target)) inspect(event);
};
$("canvas").addEventListener("focusin", inspect);
$("canvas").onclick = (/** @type {MouseEvent} */ event) => canvas.dragged < 5 && adjust(event);
$("canvas").onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && adjust(event));
document.onkeydown = (event) => {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !document.activeElement?.matches("textarea, #trace, #search")) undo();
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) openLog(file, file.name);
};
post("log", "").then(start);
