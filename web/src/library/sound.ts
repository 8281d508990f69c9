// Decodes sound files.
import type { Bytes } from "../download.js";

const RATE = 48000;
const STRETCH = 16384; // samples in each channel

export function decodeSound(bytes: Bytes): Promise<AudioBuffer> {
  // It takes the buffer away, and that of a blob is kept for later.
  return new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes.slice().buffer);
}

/** Interleaved floats from that sample on; none at the end. */
export function stretchOf(sound: AudioBuffer, start: number): Bytes {
  const channels = sound.numberOfChannels;
  const values = new Float32Array(Math.min(sound.length - start, STRETCH) * channels);
  for (let channel = 0; channel < channels; channel++) {
    const samples = sound.getChannelData(channel);
    for (let from = start, to = channel; to < values.length; to += channels) {
      values[to] = samples[from++]!;
    }
  }
  return new Uint8Array(values.buffer);
}
