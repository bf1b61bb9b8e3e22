import type { Translate } from '@askloom/sdk/ui';
import type { Drawing, Outcome } from './messages';

/** What stands above one block of source: its diagram, or what is wrong with it. It can move to another block. */
export class Figure {
  private readonly element = Object.assign(document.createElement('div'), { className: 'diagram' });
  private block?: HTMLElement;
  private outcome?: Outcome;
  private t?: Translate;
  private isSourceOpen = false;

  get isDrawn(): boolean {
    return this.outcome !== undefined && 'url' in this.outcome;
  }

  attach(block: HTMLElement): void {
    if (block === this.block) return;
    this.block = block;
    block.before(this.element);
    this.showOrHideSource();
  }

  show(outcome: Outcome, t: Translate, image?: HTMLImageElement): void {
    if (outcome === this.outcome && t === this.t) return;
    this.outcome = outcome;
    this.t = t;
    if ('problem' in outcome) {
      const { problem, line = 0, detail = '' } = outcome;
      const textContent = t(`problems.${problem}`, { line, detail });
      this.element.replaceChildren(
        Object.assign(document.createElement('p'), { className: 'diagram-problem', textContent }),
      );
    } else {
      this.element.replaceChildren(frameOf(image ?? imageOf(outcome), outcome, t), this.sourceButton(t));
    }
    this.showOrHideSource();
  }

  private sourceButton(t: Translate): HTMLElement {
    const button = Object.assign(document.createElement('button'), { type: 'button', textContent: t('source') });
    button.onclick = () => {
      this.isSourceOpen = !this.isSourceOpen;
      this.showOrHideSource();
    };
    return button;
  }

  private showOrHideSource(): void {
    if (this.block) this.block.hidden = this.isDrawn && !this.isSourceOpen;
    this.element.querySelector('button')?.setAttribute('aria-expanded', String(this.isSourceOpen));
  }
}

export function imageOf({ url, width, height }: Drawing): HTMLImageElement {
  const image = Object.assign(new Image(width, height), { src: url });
  // The policy forbids style attributes in HTML, but not this.
  image.style.setProperty('--width', `${width}px`);
  return image;
}

/** It may scroll, so the keyboard must reach it. */
function frameOf(image: HTMLImageElement, { text }: Drawing, t: Translate): HTMLElement {
  const frame = Object.assign(document.createElement('div'), { className: 'diagram-frame', tabIndex: 0 });
  image.alt = t('alt', { text });
  frame.append(image);
  return frame;
}
