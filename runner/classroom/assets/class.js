// Sorts and filters the table of students, which is whole and in order without this script.
(() => {
  const table = document.getElementById("students");
  if (!table) return;
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...body.rows].map((element) => {
    const cells = [...element.cells];
    return {
      element,
      keys: cells.map((cell) => (cell.dataset.rank ? Number(cell.dataset.rank) : cell.textContent)),
      words: cells.map((cell) => cell.textContent).join(" ").toLowerCase(),
    };
  });
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));

  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const sorted = [...rows].sort((a, b) => sign * compare(a.keys[column], b.keys[column]));
      body.replaceChildren();  // moving rows within a live table is far slower
      body.append(...sorted.map((row) => row.element));
    });
  });

  document.getElementById("filter").addEventListener("input", (event) => {
    const wanted = event.target.value.toLowerCase().split(/\s+/);
    for (const row of rows) row.element.hidden = !wanted.every((word) => row.words.includes(word));
    const shown = rows.filter((row) => !row.element.hidden).length;
    document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
  });
})();
