import { eventually } from '@askloom/sdk/testing';
import { HYDRATED } from './hydrated';

/** Runs in the browser. Scrolls to the first of the elements that is in the right place, and gives a point to click. */
async function aimAtFirst({ within, hydrated }, ...elements) {
  if (!document.querySelector(hydrated)) return { obstacle: 'is not hydrated' };
  const element = elements.find((one) => !within || one.parentElement?.closest(within));
  if (!element) return { obstacle: 'is not there' };
  const middle = () => {
    // A link that wraps has several boxes, and nothing between them.
    const [{ left, top, width, height } = new DOMRect()] = element.getClientRects();
    return { x: left + width / 2, y: top + height / 2 };
  };
  const isPart = (hit) => element.contains(hit) || hit?.closest('label')?.control === element;
  const isAt = ({ x, y }) => isPart(document.elementFromPoint(x, y));

  if (!isAt(middle())) element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const before = middle();
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const point = middle();
  if (point.x !== before.x || point.y !== before.y) return { obstacle: 'is moving' };
  if (element.disabled) return { obstacle: 'is disabled' };
  if (!isAt(point)) return { obstacle: 'is covered' };

  // A reply can still move the element before the click arrives. Such a click must reach nothing else.
  const watching = new AbortController();
  let hasMissed;
  const guard = (event) => {
    hasMissed ??= !isPart(event.target);
    if (!hasMissed) return watching.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
    addEventListener(type, guard, { capture: true, signal: watching.signal });
  window.endClick = () => (watching.abort(), hasMissed);
  return point;
}

/** The browser's handles on the elements that have this role and name, or on the first that matches this selector. */
async function find(session, objectId, { name, role, selector }) {
  if (selector) {
    const expression = `document.querySelector(${JSON.stringify(selector)})`;
    const { result } = await session.send('Runtime.evaluate', { expression });
    return result.objectId ? [result] : [];
  }
  const { nodes } = await session.send('Accessibility.queryAXTree', { objectId, accessibleName: name, role });
  const resolve = async (node) =>
    (await session.send('DOM.resolveNode', { backendNodeId: node.backendDOMNodeId })).object;
  return Promise.all(nodes.filter(({ ignored }) => !ignored).map(resolve));
}

async function aimBySession({ session }, control) {
  const { objectId } = (await session.send('Runtime.evaluate', { expression: 'document' })).result;
  const elements = await find(session, objectId, control);
  const { result, exceptionDetails } = await session.send('Runtime.callFunctionOn', {
    objectId,
    functionDeclaration: String(aimAtFirst),
    arguments: [
      { value: { within: control.within, hydrated: HYDRATED } },
      ...elements.map((element) => ({ objectId: element.objectId })),
    ],
    awaitPromise: true,
    returnByValue: true,
  });
  if (exceptionDetails) throw new Error(result.description);
  return result.value;
}

/** The same through Puppeteer, for a browser that has no such session. */
export async function aimByLocator({ page }, { name, role, selector, within }) {
  const elements = await page.$$(selector ?? `aria/[name="${name}"][role="${role}"]`);
  return page.evaluate(aimAtFirst, { within, hydrated: HYDRATED }, ...elements);
}

/** A click that took the page away has not missed. */
const hasMissed = (page) => page.evaluate(() => window.endClick?.()).catch(() => false);

/**
 * Clicks a control once it is still, enabled and uncovered. It is found by its role and name in the browser's
 * accessibility tree, or by a selector. A Puppeteer locator costs twice as much, and does not notice when it misses.
 */
export function click(tab, control, aim = aimBySession) {
  const { page } = tab;
  const fail = (obstacle) => {
    throw new Error(`${control.selector ?? `The ${control.role} “${control.name}”`} ${obstacle} on ${page.url()}`);
  };
  return eventually(async () => {
    const { x, y, obstacle } = await aim(tab, control);
    if (obstacle) fail(obstacle);
    await page.mouse.click(x, y);
    if (await hasMissed(page)) fail('moved from under the pointer');
  }, 30_000);
}
