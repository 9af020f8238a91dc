// Shows one SVG, and pans and zooms it by its view box.

/**
 * @param {string} text
 * @returns {SVGSVGElement}
 */
export function parseSvg(text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  return /** @type {any} */ (document.importNode(parsed, true));
}

export class Canvas {
  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    /** @type {SVGSVGElement | null} */
    this.svg = null;
    this.whole = { width: 1, height: 1 };
    // The picture's point at the frame's corner, and its units to a pixel.
    this.view = { x: 0, y: 0, scale: 1 };
    this.dragged = 0;
    frame.onpointerdown = () => (this.dragged = 0);
    frame.onpointermove = (event) => {
      if (event.buttons === 1) {
        this.dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
        this.pan(-event.movementX, -event.movementY);
      }
    };
    frame.onwheel = (event) => {
      event.preventDefault();
      const corner = frame.getBoundingClientRect();
      this.zoom(Math.exp(event.deltaY / 500), event.clientX - corner.x, event.clientY - corner.y);
    };
    frame.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.pan(0, 0)).observe(frame);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.pan(-60, 0),
      ArrowRight: () => this.pan(60, 0),
      ArrowUp: () => this.pan(0, -60),
      ArrowDown: () => this.pan(0, 60),
      "+": () => this.zoom(0.8),
      "-": () => this.zoom(1.25),
      0: () => this.fit(),
    };
    if (event.key in actions && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      actions[event.key]();
    }
  }

  /** Keeps the zoom. @param {string} text */
  show(text) {
    this.svg = parseSvg(text);
    this.svg.querySelectorAll("title").forEach((title) => title.remove());
    const { width, height } = this.svg.viewBox.baseVal;
    this.whole = { width, height };
    this.frame.replaceChildren(this.svg);
    this.pan(0, 0);
  }

  fit() {
    const { clientWidth: width, clientHeight: height } = this.frame;
    const scale = Math.max(this.whole.width / width, this.whole.height / height, 0.6);
    this.view = { x: (this.whole.width - scale * width) / 2, y: (this.whole.height - scale * height) / 2, scale };
    this.pan(0, 0);
  }

  /** By pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const { scale } = this.view;
    this.view.x += right * scale;
    this.view.y += down * scale;
    const size = `${this.frame.clientWidth * scale} ${this.frame.clientHeight * scale}`;
    this.svg?.setAttribute("viewBox", `${this.view.x} ${this.view.y} ${size}`);
  }

  /** About a pixel of the frame. @param {number} factor */
  zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    this.pan(x, y);
    this.view.scale *= factor;
    this.pan(-x, -y);
  }

  /** Pans until `element` is centred on `place`. @param {Element} element @param {DOMRect} place */
  moveTo(element, place) {
    const now = element.getBoundingClientRect();
    this.pan(now.x - place.x + (now.width - place.width) / 2, now.y - place.y + (now.height - place.height) / 2);
  }
}
