// Making an element, and asking whether one is drawn.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A row of a list that is far out of sight is not. Safari before 17.4 can only say whether it has a box. */
export const isShown = (node) => node.checkVisibility?.({ visibilityProperty: true, contentVisibilityAuto: true }) ?? node.getClientRects().length > 0;
