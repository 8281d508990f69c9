const COPIED_MS = 1500;

export function find(selector: string): HTMLElement {
  return document.querySelector(selector)!;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Where the clipboard is refused, the text is selected for the visitor to copy. */
export function copyOnClick(button: HTMLElement, source: HTMLElement): void {
  const copy = async () => {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  };
  button.addEventListener(
    "click",
    () => void copy().catch(() => getSelection()?.selectAllChildren(source)),
  );
}
