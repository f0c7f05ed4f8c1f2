// For `page.evaluate`: all of a page's text, and that which is cut off or covered by other text.
async () => {
  const frame = () => new Promise(requestAnimationFrame);
  do await frame();
  while (globalThis.awaitedReplies || document.querySelector("[aria-busy=true]")?.checkVisibility());

  const name = (element) => `${element.closest("[id]")?.id ?? ""} ${element.localName}.${element.classList}`;
  const texts = [["title", document.title]];
  const cut = [];

  /** The box that hides a part of a line. What can be scrolled to is not hidden. */
  function clipper(line, element) {
    // A line's box is taller than its letters.
    const slack = Math.min(line.height, parseFloat(getComputedStyle(element).fontSize) * 1.5) / 4;
    let [across, down, by] = [true, true, null];
    for (let up = element; up !== document.documentElement; up = up.parentElement) {
      const style = getComputedStyle(up);
      const box = up.getBoundingClientRect();
      if (style.clipPath === "inset(50%)") return null; // For a screen reader alone.
      const holds = (overflow) => overflow !== "visible" || up.matches("button, .button");
      const scrolls = (overflow) => /auto|scroll/.test(overflow);
      const slides = scrolls(style.overflowX) && !up.matches("dialog");
      const margin = style.overflow === "clip" ? parseFloat(style.overflowClipMargin) || 0 : 0;
      const padding = style.textOverflow === "ellipsis" ? parseFloat(style.paddingRight) : 0;
      const [left, top] = [box.left - up.scrollLeft, box.top - up.scrollTop];
      const right = slides ? left + up.scrollWidth : box.right - padding;
      const bottom = scrolls(style.overflowY) ? top + up.scrollHeight : box.bottom;
      if (across && holds(style.overflowX) && Math.max(left - line.left, line.right - right) > margin + 1) by ??= up;
      if (down && holds(style.overflowY) && Math.max(top - line.top, line.bottom - bottom) > margin + slack) by ??= up;
      across &&= !slides;
      down &&= !scrolls(style.overflowY);
    }
    return by ?? (across && (line.left < -1 || line.right > innerWidth + 1) ? document.body : null);
  }

  // Right and bottom edges are negated, so that the inner of two edges is always the greater.
  const inView = [];
  const pageScrolls = document.documentElement.scrollHeight > innerHeight;

  /** Notes what shows of a line. Text in another layer may lie over it, if that can be closed or scrolled from. */
  function place(line, element, data) {
    const slack = line.height / 4;
    let [layer, edges] = [null, [line.left + 1, line.top + slack, 1 - line.right, slack - line.bottom]];
    for (let up = element; up !== document.body; up = up.parentElement) {
      const { overflow, position, clipPath } = getComputedStyle(up);
      if (clipPath === "inset(50%)" || up.id === "board") return;
      const { left, top, right, bottom } = up.getBoundingClientRect();
      if (overflow !== "visible") edges = inside(edges, [left, top, -right, -bottom]);
      if (up.matches("dialog") || (pageScrolls && /fixed|sticky/.test(position))) layer ??= up;
    }
    inView.push({ element, data, layer, edges });
  }
  const inside = (edges, others) => edges.map((edge, side) => Math.max(edge, others[side]));
  const hasArea = ([left, top, right, bottom]) => left < -right && top < -bottom;

  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const { data, parentElement: element } = nodes.currentNode;
    if (!data.trim() || element.closest("script, style, noscript")) continue;
    const isForeign = element.closest("[lang]").lang !== document.documentElement.lang;
    if (!isForeign && !element.closest("code, .code")) texts.push([name(element), data]);
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const range = new Range();
    range.selectNode(nodes.currentNode);
    const by = [...range.getClientRects()].map((line) => line.width && clipper(line, element)).find(Boolean);
    if (by) cut.push([name(by), data]);
    for (const line of range.getClientRects()) place(line, element, data);
  }
  const covered = inView.flatMap((under, index) =>
    inView
      .slice(index + 1)
      .filter((over) => over.element !== under.element && over.layer === under.layer)
      .filter((over) => hasArea(inside(over.edges, under.edges)))
      .map((over) => [`${name(under.element)} and ${name(over.element)}`, under.data]),
  );

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const ARROW = 16;
  for (const element of document.body.querySelectorAll("*")) {
    for (const attribute of ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "label"])
      if (element.hasAttribute(attribute)) texts.push([name(element), element.getAttribute(attribute)]);
    if (!element.checkVisibility() || element instanceof SVGElement) continue;
    for (const part of ["::before", "::after"])
      for (const [quoted] of getComputedStyle(element, part).content.matchAll(/(?<!url\()"[^"]*"(?!\))/g))
        texts.push([name(element), quoted]);
    const shown = element.selectedOptions?.[0]?.text ?? (element.value ? "" : element.placeholder);
    if (!shown || element.parentElement.clientHeight === 0) continue;
    const style = getComputedStyle(element);
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const sum = (...lengths) => lengths.reduce((total, each) => total + parseFloat(style[each]), 0);
    const arrow = element.options && style.appearance !== "none" ? ARROW : 0;
    const width = element.clientWidth - sum("paddingLeft", "paddingRight") - arrow + 1;
    const lines = Math.floor((element.clientHeight - sum("paddingTop", "paddingBottom")) / sum("fontSize"));
    const room = width * (element.options && style.whiteSpace === "normal" ? lines : 1);
    if (ruler.measureText(shown).width > room) cut.push([name(element), shown]);
  }
  if (document.documentElement.scrollWidth > innerWidth) cut.push(["html", "the page scrolls sideways"]);
  return { texts, cut, covered, dialogs: [...document.querySelectorAll("dialog[open]")].map(({ id }) => `#${id}`) };
};
