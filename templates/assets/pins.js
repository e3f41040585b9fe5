// In the DM's view, a click on a map gives the pin to paste into its header.
for (const picture of document.querySelectorAll(".map img")) {
  const answer = picture.closest(".map").querySelector("output");
  picture.addEventListener("click", (click) => {
    const box = picture.getBoundingClientRect();
    const [x, y] = [(click.clientX - box.left) / box.width, (click.clientY - box.top) / box.height].map((part) => Math.round(part * 1000) / 10);
    answer.value = `- {to: , at: [${x}, ${y}]}`;
    getSelection().selectAllChildren(answer);
  });
}
