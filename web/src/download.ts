export type Bytes = Uint8Array<ArrayBuffer>;

/** The contents of `blob:` URLs, which a page may revoke while a scene still needs them. */
export type Blobs = Map<string, Promise<Response>>;

/** For messages, since a `data:` URL is as long as its file. */
export function brief(url: string): string {
  return url.length > 250 ? `${url.slice(0, 60)}...` : url;
}

/** From text with one character for each byte. */
export function bytesOf(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes;
}

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Bytes): string {
  const mark = String(bytes.subarray(0, 2));
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  return new TextDecoder(encoding).decode(bytes);
}

export async function download(url: string, blobs: Blobs, signal: AbortSignal): Promise<Bytes> {
  try {
    // A Content-Security-Policy would count fetching a data: URL as a connection.
    const data = /^data:[^,]*?(;base64)?,([^#]*)/i.exec(new URL(url, document.baseURI).href);
    if (data) {
      const text = data[2]!.replace(/%([\da-f]{2})/gi, (_, code: string) =>
        String.fromCharCode(parseInt(code, 16)),
      );
      return bytesOf(data[1] ? atob(text) : text);
    }
    if (url.startsWith("blob:") && !blobs.has(url)) {
      blobs.set(url, fetch(url));
    }
    const response = (await blobs.get(url))?.clone() ?? (await fetch(url, { signal }));
    if (!response.ok) {
      throw new Error(response.status ? `the server answered ${response.status}` : "it is revoked");
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`Cannot download '${brief(url)}': ${(cause as Error).message}.`, { cause });
  }
}
