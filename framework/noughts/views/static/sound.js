// Sounds, made on the spot. Each is a few notes, in hertz.

const TUNES = { first: [520], second: [390], win: [523, 659, 784, 1047], draw: [440, 440] };
let audio;

export function playSound(name) {
  audio ??= new AudioContext();
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + 0.11 * index;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  });
}
