// Headless Chromium, driven by the DevTools protocol over a pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const FLAGS = [
  "--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-quic", "--disable-sync",
  "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
  "--use-angle=swiftshader", "--enable-unsafe-swiftshader", // WebGL with no GPU
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),    // or it will not start as root
];

export class Browser {
  #profile = mkdtempSync(join(tmpdir(), "frisket-"));
  #child = spawn(process.env.CHROMIUM ?? "chromium", [...FLAGS, `--user-data-dir=${this.#profile}`],
                 { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  #pending = new Map();
  #lastId = 0;
  #tab = {};

  /** The open page's warnings, errors and exceptions. Every WebGL error is among them. */
  complaints = [];

  constructor() {
    let unread = "";
    this.#child.stdio[4].setEncoding("utf8").on("data", text => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      messages.forEach(message => this.#receive(JSON.parse(message)));
    });
  }

  #send(method, params = {}, sessionId = this.#tab.sessionId) {
    const id = ++this.#lastId;
    this.#child.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #receive({ id, result, error, method, params }) {
    const isBad = level => level === "warning" || level === "error";
    if (error)
      this.#pending.get(id).reject(new Error(error.message));
    else if (id)
      this.#pending.get(id).resolve(result);
    else if (method === "Log.entryAdded" && isBad(params.entry.level))
      this.complaints.push(params.entry.text);
    else if (method === "Runtime.consoleAPICalled" && isBad(params.type))
      this.complaints.push(params.args.map(argument => argument.value).join(" "));
    else if (method === "Runtime.exceptionThrown")
      this.complaints.push(params.exceptionDetails.exception?.description);
  }

  /** Opens a page in a fresh tab, and waits until Emscripten has run its main. */
  async open(url, deviceScaleFactor = 1) {
    const { targetId: previous } = this.#tab;
    this.#tab = {};
    if (previous)
      await this.#send("Target.closeTarget", { targetId: previous });
    const { targetId } = await this.#send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.#send("Target.attachToTarget", { targetId, flatten: true });
    this.#tab = { targetId, sessionId };
    this.complaints = [];
    for (const domain of ["Log", "Runtime"])
      await this.#send(`${domain}.enable`);
    await this.#send("Emulation.setDeviceMetricsOverride",
                     { width: 800, height: 600, deviceScaleFactor, mobile: false });
    await this.#send("Page.navigate", { url });
    await this.evaluate(async () => {
      while (!globalThis.Module?.calledRun)
        await new Promise(resolve => setTimeout(resolve, 10));
    });
  }

  /** Calls a function in the page. Arguments and the result travel as JSON. */
  async evaluate(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const { result, exceptionDetails } =
      await this.#send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails)
      throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  async move(x, y) {
    await this.#send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y });
  }

  async click(x, y) {
    for (const type of ["mousePressed", "mouseReleased"])
      await this.#send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }

  /** The screen as composited, in RGBA rows. The page does the decoding, as Node has no PNG. */
  async screenshot() {
    const { data } = await this.#send("Page.captureScreenshot");
    const { width, bytes } = await this.evaluate(async png => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([context.getImageData(0, 0, image.width, image.height).data]));
      await new Promise(resolve => reader.onload = resolve);
      return { width: image.width, bytes: reader.result.split(",")[1] };
    }, data);
    return { width, pixels: Buffer.from(bytes, "base64") };
  }

  async close() {
    this.#tab = {};
    this.#send("Browser.close");
    await once(this.#child, "exit");
    rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
