// An experiment takes a few seconds, so show which ones are running.
document.querySelector(".experiments").addEventListener("submit", (event) => {
  event.submitter.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", () => {
  document.querySelectorAll("[aria-busy]").forEach((button) => button.removeAttribute("aria-busy"));
});

// Another tab, or a press that is still under way, can switch the API on or off.
setInterval(async () => {
  const answer = await fetch("/lab/down").catch(() => null);
  if (answer?.ok) document.querySelector(".api-state").dataset.down = await answer.text();
}, 1000);
