/** Once a page has loaded, gives a named player their banner. Nobody else fetches its code. */

async function begin() {
  const { load, request } = await import("./request.js");
  load(
    () => request("inbox"),
    async (inbox) => inbox.named && (await import("./banner.js").catch(() => null))?.mountBanner(inbox),
    () => {},
  );
}

// A page that is left meanwhile cannot import.
const beginSoon = () => setTimeout(() => begin().catch(() => {}));
if (document.readyState === "complete") beginSoon();
else addEventListener("load", beginSoon);
