for (const part of document.querySelectorAll(".copy")) {
  const [button, text] = part.children;
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(text);
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => { button.textContent = label; }, 2000);
  });
}
