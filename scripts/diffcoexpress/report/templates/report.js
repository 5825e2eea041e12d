const DataTable = jQuery.fn.dataTable;
const ROWS = 10;
const MOST_HITS = 12;
const PIXELS_A_POINT = 1.65;
const PROSE_LENGTH = 35;

async function unpack(name) {
  const text = document.getElementById(`packed-${name}`).textContent;
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const page = await unpack("page");
const [overview, view, search, hits] = ["page", "view", "search", "hits"].map((id) => document.getElementById(id));

// Strings become text nodes, so a name is never read as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function links(slugs) {
  const parts = slugs.flatMap((slug) => {
    const { title, colour } = page.links[slug];
    const swatch = colour ? element("i", { className: "swatch", style: `background: ${colour}` }) : "";
    return [", ", element("a", { href: `#${slug}` }, swatch, title)];
  });
  return element("span", { className: "list" }, ...parts.slice(1));
}

function numbers(format) {
  const render = (value, use) => (use === "display" && value !== null ? format(value).replace("-", "−") : value);
  return { type: "num", render };
}

const KINDS = {
  text: { type: "string", render: (text, use) => (use === "display" ? element("span", { className: "list" }, text ?? "") : text ?? "") },
  count: { type: "num" },
  number: numbers((value) => value.toFixed(3)),
  chance: numbers((value) => (value && value < 0.001 ? value.toExponential(1) : value.toFixed(3))),
  links: {
    type: "num",
    className: "dt-left",
    render(slugs, use) {
      if (use === "display") return links(slugs);
      if (use === "filter") return slugs.map((slug) => page.links[slug].title).join(" ");
      return slugs.length ? page.links[slugs[0]].order : Number.MAX_SAFE_INTEGER;
    },
  },
};

function showTable(table, { headings, kinds, rows }) {
  const paging = rows.length > 2 * ROWS;
  const isProse = (column) =>
    headings[column].length > PROSE_LENGTH ||
    rows.slice(0, 50).some((row) => kinds[column] === "text" && row[column]?.length > PROSE_LENGTH);
  new DataTable(table, {
    data: rows,
    columns: kinds.map((kind, column) => ({
      title: DataTable.util.escapeHtml(headings[column]),
      defaultContent: "",
      className: isProse(column) ? "prose" : "",
      ...KINDS[kind],
    })),
    order: [],
    autoWidth: false,
    paging,
    searching: paging,
    info: paging,
    pageLength: ROWS,
    layout: { bottomEnd: { paging: { buttons: 5, firstLast: false } } },
  });
}

function fill(container, items) {
  for (const place of container.querySelectorAll("[data-item]")) {
    const item = items[place.dataset.item];
    if (place.tagName === "TABLE") {
      showTable(place, item);
    } else {
      // Until it has loaded, its proportions hold its place, so that a link lands on its section.
      const [, width, height] = item.match(/viewBox="0 0 (\S+) (\S+)"/);
      place.style = `aspect-ratio: ${width} / ${height}; --width: ${PIXELS_A_POINT * width}px`;
      place.onclick = () => place.classList.toggle("enlarged");
      place.src = URL.createObjectURL(new Blob([item], { type: "image/svg+xml" }));
      place.closest("figure").querySelector("a[download]").href = place.src;
    }
  }
}

let soughtFeature = null;

async function follow() {
  const slug = location.hash.slice(1);
  const content = Object.hasOwn(page.links, slug) && (await unpack(slug));
  if (slug !== location.hash.slice(1)) return;
  view.querySelectorAll("table").forEach((table) => new DataTable(table).destroy());
  view.querySelectorAll("img").forEach((image) => URL.revokeObjectURL(image.src));
  view.innerHTML = content ? content.html : "";
  view.hidden = !content;
  overview.hidden = Boolean(content);
  hits.hidden = true;
  if (content) {
    fill(view, content.items);
    if (soughtFeature !== null) pointOut(soughtFeature);
    scrollTo(0, 0);
  } else {
    document.getElementById(slug)?.scrollIntoView();
  }
  soughtFeature = null;
}

function pointOut(feature) {
  const members = new DataTable("#members");
  const row = members.rows().data().toArray().findIndex((cells) => cells.includes(feature));
  if (row < 0) return;
  members.page(Math.floor(row / ROWS)).draw("page");
  members.row(row).node().classList.add("selected");
}

function rowsOf(id) {
  return page.items[document.getElementById(id)?.dataset.item]?.rows ?? [];
}

const features = [
  ...rowsOf("genes").map(([gene, feature, ...holders]) => ({ gene, feature, slugs: holders.flat(), note: "in no module or called group" })),
  ...rowsOf("dropped").map(([feature, reason]) => ({ gene: "", feature, slugs: [], note: `left out: ${reason}` })),
].map((entry) => ({ ...entry, names: [entry.feature, entry.gene, ...entry.gene.split("///")].map((name) => name.trim().toLowerCase()) }));

// Whole names come first, and among those the ones that lead somewhere.
function matches() {
  const wanted = search.elements[0].value.trim().toLowerCase();
  const rank = ({ names, slugs }) => 2 * !names.includes(wanted) + !slugs.length;
  const found = wanted ? features.filter(({ names }) => names.some((name) => name.includes(wanted))) : [];
  return { wanted, found: found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_HITS) };
}

function listHits() {
  const { wanted, found } = matches();
  const lines = found.map(({ gene, feature, slugs, note }) => {
    const alias = gene && gene !== feature ? ` (${feature}): ` : ": ";
    const onclick = () => (soughtFeature = feature);
    return element("li", { onclick }, element("b", {}, gene || feature), alias, slugs.length ? links(slugs) : note);
  });
  hits.replaceChildren(...(lines.length ? lines : [element("li", {}, "No analysed gene has that name.")]));
  hits.hidden = !wanted;
}

search.addEventListener("input", listHits);
search.addEventListener("submit", (event) => {
  event.preventDefault();
  listHits();
  hits.querySelector("li:first-child a")?.click();
});
document.addEventListener("click", ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (link?.hash === location.hash) follow();
  if (!search.contains(target)) hits.hidden = true;
});
addEventListener("hashchange", follow);
fill(overview, page.items);
await follow();
document.body.dataset.ready = "";
