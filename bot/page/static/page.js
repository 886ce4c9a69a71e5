// Conveniences only: the page works without them.
const form = document.getElementById("paste");
const copy = document.getElementById("copy");

if (form) {
  const { text, file } = form.elements;
  const button = form.querySelector("button");
  const label = button.textContent;
  const room = Number(form.dataset.maxBytes) * 0.75;
  const shortened = document.getElementById("shortened");

  const choose = (chosen) => {
    // A log tells its story at its two ends. Cuts are even, for UTF-16; an archive cannot be cut.
    const isLong = chosen.size > room && !/\.(zip|t?gz)$/i.test(chosen.name);
    const tail = 2 * Math.ceil((chosen.size - room * 0.75) / 2);
    const files = new DataTransfer();
    files.items.add(isLong ? new File([chosen.slice(0, room / 4), chosen.slice(tail)], chosen.name) : chosen);
    file.files = files.files;
    shortened.hidden = !isLong;
  };
  const hasFile = (event) => event.dataTransfer.types.includes("Files");

  file.addEventListener("change", () => file.files.length && choose(file.files[0]));
  document.addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    form.classList.remove("dropping");
    form.closest("details")?.setAttribute("open", "");
    choose(event.dataTransfer.files[0]);
    button.focus();
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", () => (button.textContent = button.dataset.busy));
  window.addEventListener("pageshow", () => (button.textContent = label));
}

if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById("draft").textContent);
    copy.textContent = copy.dataset.done;
  });
}
