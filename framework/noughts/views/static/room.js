// What a board gains in a room: the link, the player's name, and requests to agree to.

import { button, make, write } from "./dom.js";
import { labelled } from "./fields.js";

export class RoomBar {
  constructor(send) {
    this.send = send;
    this.node = make("div", { class: "nx-sheet nx-controls nx-room", hidden: "" });
    this.request = make("div", { class: "nx-controls nx-request" });
  }

  /** @param {RoomScene} room */
  build({ seated }) {
    const link = make("input", { readonly: "", value: location.href, onfocus: () => link.select() });
    const copy = button("Copy link", async () => {
      link.select();
      // The clipboard's own interface is not there on a classroom's plain http.
      if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
      else document.execCommand("copy");
      write(copy, "Copied");
    });
    const onchange = () => this.send("name", { name: this.name.value });
    this.name = make("input", { maxlength: 40, onchange });
    this.audience = make("small");
    this.node.append(seated ? labelled("Your name", this.name) : "", labelled("Link", link), copy);
    this.node.append(this.audience);
    this.text = make("span", { "aria-live": "polite" });
    this.agree = button("Agree", () => this.send(this.asked.action), { class: "nx-button nx-primary" });
    this.decline = button("No", () => this.send("decline"));
    this.request.append(this.text, this.agree, this.decline);
  }

  /** @param {RoomScene} [room] */
  show(room) {
    this.node.hidden = this.request.hidden = !room;
    if (!room) return;
    if (!this.name) this.build(room);
    if (document.activeElement !== this.name) this.name.value = room.name ?? "";
    const others = room.watchers ? `${room.watchers} watching` : "";
    write(this.audience, room.seated ? others : "You are watching");
    this.request.classList.toggle("nx-asking", Boolean(room.request || room.refusal));
    this.asked = room.request;
    write(this.text, room.request?.text ?? room.refusal ?? "");
    write(this.decline, !room.request ? "Close" : room.request.mine ? "Never mind" : "No");
    this.agree.hidden = !room.request || room.request.mine;
    this.decline.hidden = !(room.request || room.refusal);
  }
}
