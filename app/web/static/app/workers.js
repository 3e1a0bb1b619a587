/** A worker for one of this folder's modules. It starts from a blob, or it would not inherit the page's policy. */
export function startWorker(name) {
  const source = `import ${JSON.stringify(new URL(name, import.meta.url))};`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}
