import { h } from "../lib/dom.js";

const ITEM = "riposte.theme";
const THEMES = ["auto", "light", "dark"];

/** Goes from the system's theme to light to dark, and remembers the choice. */
export function themeButton() {
  const button = h("button", "quiet");
  let theme = localStorage.getItem(ITEM) ?? "auto";
  const apply = () => {
    document.documentElement.dataset.theme = theme;
    button.textContent = `Theme: ${theme}`;
  };
  button.addEventListener("click", () => {
    theme = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length];
    localStorage.setItem(ITEM, theme);
    apply();
  });
  apply();
  return button;
}
