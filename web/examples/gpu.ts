// Runs the example in gpu/ that the address names, as in gpu.html?film.
const examples = import.meta.glob("./gpu/*.ts");

for (const path of Object.keys(examples)) {
  const name = path.slice("./gpu/".length, -".ts".length);
  const link = Object.assign(document.createElement("a"), { href: `?${name}`, text: name });
  link.style.color = "white";
  document.querySelector("nav")!.append(link);
}
void examples[`./gpu/${location.search.slice(1) || "triangle"}.ts`]?.();
