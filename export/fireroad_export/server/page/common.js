// What every part of the page shares.

export const byId = (id) => document.getElementById(id);
export const settings = JSON.parse(byId("settings").textContent);
export const words = settings.words;
export const looksOf = (group) => settings.looks.filter((look) => look.group === group);
export const lookOf = (key) => settings.looks.find((look) => look.key === key);

// Children that are strings become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The server's JSON, or an error whose message a crew can read.
export async function ask(path, parameters = {}, patienceS = 30) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patienceS * 1000);
  let response, text;
  try {
    response = await fetch(`${path}?${new URLSearchParams(parameters)}`, { signal: abort.signal });
    text = await response.text();
  } catch {
    throw Object.assign(new Error(words.no_answer), { isLost: true });
  } finally {
    clearTimeout(timer);
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  if (!response.ok) throw new Error(isJson ? JSON.parse(text).error : text);
  return JSON.parse(text);
}

// Times in a sentence, in the tablet's own zone. One that names no zone is left as it is.
export function withLocalTimes(text) {
  return text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (written) => {
    const moment = new Date(written);
    const parts = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
    if (moment.getFullYear() !== new Date().getFullYear()) parts.year = "numeric";
    return isNaN(moment) ? written : moment.toLocaleString([], { ...parts, timeZoneName: "short" });
  });
}
