"use strict";

const getElement = (id) => document.getElementById(id);

function drawPlots(timeline) {
  const getColor = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();
  Chart.defaults.color = getColor("--muted");
  Chart.defaults.borderColor = getColor("--line");
  const totalSeconds = timeline.at(-1).seconds;
  const [unit, unitSeconds] = totalSeconds > 7200 ? ["hours", 3600] : totalSeconds > 300 ? ["minutes", 60] : ["seconds", 1];

  const drawPlot = (id, samples, key, stepped) => new Chart(getElement(id), {
    type: "line",
    data: {
      datasets: [{
        data: samples.map((sample) => ({ x: sample.seconds / unitSeconds, y: sample[key] })),
        borderColor: getColor("--accent"),
        borderWidth: 2,
        pointRadius: samples.length > 1 ? 0 : 3,
        stepped,
      }],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", axis: "x", intersect: false },
      plugins: { legend: { display: false } },
      scales: {
        x: { type: "linear", min: 0, title: { display: true, text: unit }, ticks: { maxTicksLimit: 8 } },
        y: { beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
    },
  });

  // Samples are cumulative, so the speed is the slope from the previous sample.
  const totals = [{ seconds: 0, checks: 0, findings: 0, features: 0, blocks: 0 }, ...timeline];
  const speeds = timeline.map(({ seconds, checks }, index) => ({
    seconds,
    speed: (checks - totals[index].checks) / (seconds - totals[index].seconds),
  }));
  drawPlot("speed", speeds.filter(({ speed }) => Number.isFinite(speed)), "speed", false);
  drawPlot("causes", totals, "findings", true);
  drawPlot("coverage", totals, totals.some(({ blocks }) => blocks) ? "blocks" : "features", false);
}

function enableFilters(rows) {
  for (const key of ["kind", "pass"])
    for (const value of new Set(rows.map((row) => row.dataset[key])))
      getElement(key).add(new Option(value, value));
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const applyFilters = () => {
    const words = getElement("search").value.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => {
      const matchesSelection = (key) => ["", row.dataset[key]].includes(getElement(key).value);
      row.hidden = !(matchesSelection("kind") && matchesSelection("pass") && words.every((word) => texts[index].includes(word)));
    });
    getElement("shown").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  };
  getElement("filters").addEventListener("input", applyFilters);
  applyFilters();
}

function enableSorting(rows) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const columns = [...getElement("columns").children];
  for (const column of columns)
    column.addEventListener("click", () => {
      const { key, order } = column.dataset;
      const descending = order ? order === "ascending" : key === "hits";
      columns.forEach((other) => delete other.dataset.order);
      column.dataset.order = descending ? "descending" : "ascending";
      // The sort is stable, so ties stay in order of severity.
      const sorted = [...rows].sort((a, b) => compare(a.dataset[key], b.dataset[key]) * (descending ? -1 : 1));
      getElement("findings").append(...sorted);
    });
}

function enableCopying() {
  for (const button of document.querySelectorAll(".command button"))
    button.addEventListener("click", () => {
      // Unlike navigator.clipboard, this also works on a CI server without TLS.
      getSelection().selectAllChildren(button.previousElementSibling);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
}

function openLinkedFinding() {
  getElement(location.hash.slice(1))?.setAttribute("open", "");
}

if (getElement("findings")) {
  const rows = [...getElement("findings").children];
  enableFilters(rows);
  enableSorting(rows);
  enableCopying();
  addEventListener("hashchange", openLinkedFinding);
  openLinkedFinding();
}
if (getElement("plots"))
  drawPlots(JSON.parse(getElement("plots").dataset.timeline));
