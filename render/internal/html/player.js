"use strict";

// The kinds of resource, as in package vector and pictures.go.
const CLIP = 0, POLYGON = 1, TEXT = 2, IMAGE = 3, PNG_FILE = 4;
const UNITS_PER_PIXEL = 8;
const FONT_FAMILY = getComputedStyle(document.body).fontFamily;

// Reader reads the varints of Go's encoding/binary.
class Reader {
  constructor(data) {
    this.data = data;
    this.offset = 0;
  }

  int() {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = this.data[this.offset++];
      value += (byte & 127) * scale;
      more = byte >= 128;
    }
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  length() { return this.int() / UNITS_PER_PIXEL; }

  bytes() {
    const count = this.int();
    return this.data.subarray(this.offset, this.offset += count);
  }

  list(read) { return Array.from({ length: this.int() }, read); }
}

function readResource(r) {
  const kind = r.int();
  switch (kind) {
    case POLYGON: {
      // A page may have a million outlines, so each is made into a path when it is first painted.
      const start = r.offset;
      for (let values = 2 * r.int(); values > 0; values--) r.int();
      return { kind, outline: r.data.subarray(start, r.offset) };
    }
    case CLIP:
      return { kind, width: r.length(), height: r.length() };
    case TEXT:
      return { kind, width: r.length(), size: r.length(), weight: r.int(), text: new TextDecoder().decode(r.bytes()) };
    case IMAGE:
      return { kind, width: r.length(), height: r.length(), file: r.int() };
    case PNG_FILE:
      return { kind, blob: new Blob([r.bytes()], { type: "image/png" }) };
  }
}

function readPath(outline) {
  const r = new Reader(outline), path = new Path2D();
  let x = 0, y = 0;
  r.list(() => path.lineTo(x += r.length(), y += r.length()));
  return path;
}

// decode reads what the Go type Pictures has written.
async function decode(base64) {
  const compressed = new Blob([Uint8Array.from(atob(base64), c => c.charCodeAt(0))]);
  const plain = await new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const r = new Reader(new Uint8Array(plain));
  const resources = r.list(() => readResource(r));
  let resource = 0, colour = 0, x = 0, y = 0;
  const shapes = r.list(() => ({ resource: resources[resource += r.int()], colour: colour += r.int(), x: x += r.length(), y: y += r.length() }));
  const pictures = r.list(() => {
    let end = 0;
    return { width: r.int(), height: r.int(), runs: r.list(() => [end += r.int(), end += r.int()]) };
  });
  return { resources, shapes, pictures };
}

// Painter paints pictures on one canvas, at the resolution of the screen.
class Painter {
  constructor(canvas, data) {
    this.canvas = canvas;
    this.data = data;
    this.bitmaps = new Map(); // of the last picture, by the index of the PNG file
    this.painting = Promise.resolve();
    new ResizeObserver(() => this.show(this.wanted)).observe(canvas);
  }

  // show paints a picture. If it is called again meanwhile, only the last picture is painted.
  show(index) {
    this.wanted = index;
    this.painting = this.painting.then(() => index === this.wanted && this.paint(index)).catch(fail);
  }

  async paint(index) {
    const picture = this.data.pictures[index];
    const shapes = picture.runs.flatMap(([first, end]) => this.data.shapes.slice(first, end));
    const bitmaps = new Map();
    for (const { resource: { kind, file } } of shapes) {
      if (kind === IMAGE) bitmaps.set(file, this.bitmaps.get(file) ?? await createImageBitmap(this.data.resources[file].blob));
    }
    this.bitmaps = bitmaps;

    const canvas = this.canvas, scale = Math.max(canvas.clientWidth * devicePixelRatio, 1) / picture.width;
    canvas.style.aspectRatio = `${picture.width} / ${picture.height}`;
    canvas.width = Math.round(picture.width * scale); // this also clears the canvas
    canvas.height = Math.round(picture.height * scale);
    const context = canvas.getContext("2d");
    for (const shape of shapes) this.paintShape(context, shape, scale);
    canvas.dataset.painted = index;
  }

  paintShape(context, { resource, colour, x, y }, scale) {
    if (resource.kind === CLIP) {
      context.restore();
      context.save();
    }
    context.setTransform(scale, 0, 0, scale, x * scale, y * scale);
    context.fillStyle = "#" + colour.toString(16).padStart(8, "0");
    switch (resource.kind) {
      case CLIP:
        context.beginPath();
        context.rect(0, 0, resource.width, resource.height);
        context.clip();
        break;
      case POLYGON:
        context.fill(resource.path ??= readPath(resource.outline));
        break;
      case TEXT:
        context.font = `${resource.weight} ${resource.size}px ${FONT_FAMILY}`;
        context.fillText(resource.text, 0, 0, resource.width);
        break;
      case IMAGE:
        context.globalAlpha = colour % 256 / 255;
        context.drawImage(this.bitmaps.get(resource.file), 0, 0, resource.width, resource.height);
        context.globalAlpha = 1;
    }
  }
}

// Player connects the controls of one section to its frames.
class Player {
  constructor(section, data) {
    const find = selector => section.querySelector(selector);
    this.frames = JSON.parse(find(".replay script").textContent);
    this.painter = new Painter(find(".replay canvas"), data);
    this.slider = find("input");
    this.label = find("output");
    this.caption = find(".caption");
    this.speed = find("select");
    this.playButton = find(".play");
    this.findings = section.querySelectorAll("[data-frame]");

    this.slider.max = this.frames.length - 1;
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    this.playButton.onclick = () => this.toggle();
    find(".back").onclick = () => this.seek(this.index - 1);
    find(".forward").onclick = () => this.seek(this.index + 1);
    for (const button of this.findings) button.onclick = () => this.seek(Number(button.dataset.frame));
    this.seek(Number(this.slider.defaultValue));
  }

  show(index) {
    this.index = Math.min(Math.max(index, 0), this.frames.length - 1);
    const frame = this.frames[this.index];
    this.slider.value = this.index;
    this.label.textContent = this.slider.ariaValueText = frame.label;
    if (this.caption.textContent !== (frame.caption ?? "")) this.caption.textContent = frame.caption ?? "";
    for (const button of this.findings) button.ariaCurrent = Number(button.dataset.frame) === this.index;
    this.painter.show(frame.picture);
  }

  seek(index) {
    this.pause();
    this.show(index);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    this.playButton.textContent = "Play";
  }

  toggle() {
    if (this.request) return this.pause();
    const last = this.frames.length - 1;
    if (this.index === last) this.show(0);
    this.playButton.textContent = "Pause";
    let before = null, shownNs = 0;
    const advance = now => {
      const longestGapMs = 250; // a hidden tab gets no frames, and must not jump when it returns
      shownNs += Math.min(now - (before ?? now), longestGapMs) * 1e6 * this.speed.value;
      before = now;
      let index = this.index;
      while (index < last && shownNs >= this.frames[index].ns) shownNs -= this.frames[index++].ns;
      if (index !== this.index) this.show(index);
      if (index === last) return this.pause();
      this.request = requestAnimationFrame(advance);
    };
    this.request = requestAnimationFrame(advance);
  }

  // press handles a key, and reports whether the key has a meaning.
  press(key, shift) {
    const step = shift ? 10 : 1;
    switch (key) {
      case " ": this.toggle(); break;
      case "ArrowLeft": this.seek(this.index - step); break;
      case "ArrowRight": this.seek(this.index + step); break;
      case "Home": this.seek(0); break;
      case "End": this.seek(Infinity); break;
      default: return false;
    }
    return true;
  }
}

function fail(error) {
  const message = document.getElementById("failure");
  message.textContent = `This browser cannot show the pictures (${error}). Try a current Chrome, Firefox or Safari.`;
  message.hidden = false;
}

async function start() {
  const data = await decode(JSON.parse(document.getElementById("pictures").textContent));
  for (const canvas of document.querySelectorAll("[data-picture]")) new Painter(canvas, data).show(Number(canvas.dataset.picture));

  // The keys control the replay that was used last.
  let current = null;
  for (const section of document.querySelectorAll("section")) {
    if (!section.querySelector(".replay")) continue;
    const player = new Player(section, data);
    section.onpointerdown = () => current = player;
    section.addEventListener("focusin", section.onpointerdown);
    current ??= player;
  }
  document.onkeydown = event => {
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || event.target.matches(event.key === " " ? "select, button" : "select");
    if (!isForBrowser && current?.press(event.key, event.shiftKey)) event.preventDefault();
  };

  // An address that ends in #tick=40 opens at that tick.
  window.onhashchange = () => {
    const index = current?.frames.findLastIndex(frame => location.hash === `#tick=${frame.tick}`);
    if (index >= 0) current.seek(index);
  };
  window.onhashchange();
}

start().catch(fail);
