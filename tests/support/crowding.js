// Words on the page that are cut off, or printed over other words. An ellipsis and a scrolling list are deliberate.
() => {
  const SLACK = 2;
  const faults = new Set();
  const words = [];
  const meet = (a, b) => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) });
  const isSome = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;

  /** What is left of a box once its ancestors have clipped it. */
  function shown(box, element, text) {
    for (let each = element; each && isSome(box); each = each.parentElement) {
      const style = getComputedStyle(each);
      const isBoard = each.id === "viewport";
      if (each instanceof SVGElement || (style.overflow === "visible" && !isBoard)) continue;
      if (each.offsetWidth <= 1) return {}; // for a screen reader only
      const part = meet(box, each.getBoundingClientRect());
      const shortened = isBoard || style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
      const sideways = style.overflowX === "auto" && each.closest("#order, #bar");
      const across = box.right - box.left - (part.right - part.left) > SLACK && !sideways;
      const down = box.bottom - box.top - (part.bottom - part.top) > SLACK && style.overflowY !== "auto";
      if ((across || down) && !shortened) faults.add(`clipped: ${text}`);
      box = part;
    }
    return box;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    const text = `${node.data.trim().slice(0, 40)} (#${element.closest("[id]")?.id})`;
    if (!node.data.trim() || element.closest("#signals, #toasts, details:not([open]) > :not(summary)")) continue;
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const range = new Range();
    range.selectNode(node);
    for (const { left, right, top, bottom, height } of (element instanceof SVGElement ? element : range).getClientRects()) {
      // A line's box has room above and below its letters.
      const box = shown({ left, right, top: top + height / 6, bottom: bottom - height / 6 }, element, text);
      if (!isSome(box)) continue;
      const button = element.closest("button")?.getBoundingClientRect();
      if (button && (box.left < button.left - SLACK || box.right > button.right + SLACK)) faults.add(`out of its button: ${text}`);
      for (const other of words) if (other.node !== node && isSome(meet(box, other.box))) faults.add(`overprinted: ${text} and ${other.text}`);
      words.push({ node, text, box });
    }
  }
  return [...faults];
}
