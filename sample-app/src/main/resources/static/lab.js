// An experiment takes a few seconds, so show which one is running.
document.querySelector(".experiments").addEventListener("submit", (event) => {
  event.submitter.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", () => document.querySelector("[aria-busy]")?.removeAttribute("aria-busy"));
