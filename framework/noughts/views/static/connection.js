// A websocket that notices when it has been cut off in silence, and connects again.

const GONE = 4404; // the close code with which the server says not to try again
const HEARTBEAT = 2500; // milliseconds between pings, and for the answer to one
const LOST = "The connection is lost. Trying again…";

export class Connection {
  /** `onStatus` is given a sentence on what is wrong, or an empty one. */
  constructor(url, onMessage, onStatus) {
    this.url = url;
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    this.failures = 0; // in a row
    this.connect();
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  connect() {
    this.socket = new WebSocket(this.url);
    this.silentBeats = 0;
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT);
    this.socket.onmessage = ({ data }) => {
      this.silentBeats = this.failures = 0;
      this.onStatus("");
      this.onMessage(JSON.parse(data));
    };
    this.socket.onclose = ({ code, reason }) => this.drop(code === GONE ? reason : LOST);
  }

  // A slow network gets longer with each try.
  beat() {
    this.silentBeats += 1;
    if (this.silentBeats > 1 + Math.min(2, this.failures)) this.drop(LOST);
    else this.send({ action: "ping" });
  }

  drop(why) {
    clearInterval(this.heartbeat);
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.onStatus(why);
    const wait = Math.min(3000, 200 * 2 ** this.failures++) * (1 + Math.random());
    if (why === LOST) setTimeout(() => this.connect(), wait);
  }
}
