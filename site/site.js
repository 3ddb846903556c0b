// Search, and the sidebar's folding on narrow screens. The pages can be read without it.
const root = new URL("..", document.currentScript.src);
const box = document.querySelector(".search input");
const list = document.querySelector(".search ul");

const narrow = matchMedia("(max-width: 56rem)");
narrow.onchange = () => (document.querySelector(".sidebar").open = !narrow.matches);
narrow.onchange();

if (matchMedia("(prefers-reduced-motion)").matches) {
  document.querySelectorAll("video").forEach((video) => video.pause());
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The index is loaded at the first search, and as a script, which works from file:// too.
const indexAddress = new URL(`site/index.${document.documentElement.lang}.js`, root);
let index;
function loadIndex() {
  index ??= new Promise((onload) => {
    document.head.append(element("script", { src: indexAddress, onload }));
  }).then(() =>
    window.searchIndex.map(([address, heading, title, place, text]) => ({
      address,
      name: heading || title,
      place: heading ? `${title} · ${place}` : place,
      text,
      keys: [heading || title, `${title} ${place}`, text].map(folded),
    })),
  );
  return index;
}

// Every word must occur. One in the name counts for most, and one in the text for least.
function score({ keys: [name, place, text] }, words) {
  const scores = words.map(
    (word) =>
      20 * (name === word) + 8 * name.includes(word) + 3 * place.includes(word) + text.includes(word),
  );
  return scores.includes(0) ? 0 : scores.reduce((a, b) => a + b, 0);
}

function result(entry, word) {
  const start = Math.max(0, entry.keys[2].indexOf(word) - 40);
  const link = element("a", { href: new URL(entry.address, root) });
  link.append(
    element("strong", { textContent: entry.name }),
    element("small", { textContent: entry.place }),
    element("span", { textContent: (start ? "…" : "") + entry.text.slice(start, start + 160) }),
  );
  const item = element("li");
  item.append(link);
  return item;
}

async function search() {
  const entries = await loadIndex();
  const words = folded(box.value).split(/\s+/).filter(Boolean);
  const found = entries
    .map((entry) => [score(entry, words), entry])
    .filter(([points]) => points)
    .sort(([a], [b]) => b - a)
    .slice(0, 20)
    .map(([, entry]) => result(entry, words[0]));
  list.replaceChildren(...(found.length ? found : [element("li", { textContent: box.dataset.nothing })]));
  list.hidden = !words.length;
}

box.oninput = box.onfocus = search;
document.onclick = (event) => (list.hidden ||= event.target !== box);
document.onkeydown = (event) => {
  const stops = [box, ...list.querySelectorAll("a")];
  const at = stops.indexOf(document.activeElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && at < 0) box.focus();
  else if (at < 0 || list.hidden) return;
  else if (step) stops[at + step]?.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (event.key === "Escape") list.hidden = true;
  else return;
  event.preventDefault();
};
