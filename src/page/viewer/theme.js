// The page's name, and the switch between light and dark. The system's choice is the default.

import { html, icon, iconButton } from "./dom.js";

const LOGO = "M12 5 6 12l-2 7M6 12l4 7M12 5l7 7";
const MOON = "M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10z";

export function brand() {
  return html("h1", {}, icon(LOGO), "plytree");
}

export function themeSwitch() {
  return iconButton("Switch between light and dark", MOON, () => {
    const { style } = document.documentElement;
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || usual) === "dark" ? "light" : "dark";
  });
}
