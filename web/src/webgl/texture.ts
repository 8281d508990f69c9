// A texture, of bytes or of half floats. WebGL makes it when it is first used.
import * as C from "../wasm/generated/c.js";
import type { Fields } from "../wasm/heap.js";
import { GL, type Gl, newTexture } from "./context.js";

export class Texture {
  readonly #gl: Gl;
  readonly #size: [width: number, height: number];
  readonly #layers: number;
  readonly #format: number;
  /** Bloom reads two levels at once, so each of its levels is a texture. Others have mipmaps. */
  readonly #mipmaps: number;
  readonly #target: GL;
  readonly #made: WebGLTexture[] = [];

  /** `halfFloats` is the format that stands for those. */
  constructor(gl: Gl, desc: Fields, halfFloats: number) {
    const format: C.Format = desc.u32(C.mt_texture_desc.format);
    const shape: C.MtShape = desc.u32(C.mt_texture_desc.shape);
    const isStorage = desc.u32(C.mt_texture_desc.usage) & C.MT_TEXTURE_STORAGE;
    this.#gl = gl;
    this.#size = [desc.u32(C.mt_texture_desc.width), desc.u32(C.mt_texture_desc.height)];
    this.#layers = desc.u32(C.mt_texture_desc.layers);
    this.#format = format === C.Format.Rgba16Float ? halfFloats : gl.RGBA8;
    this.#mipmaps = isStorage ? 1 : desc.u32(C.mt_texture_desc.levels);
    this.#target = shape === C.MtShape._2d ? GL.TEXTURE_2D : GL.TEXTURE_2D_ARRAY;
  }

  sizeAt(level: number): [number, number] {
    return [this.#size[0] >> level || 1, this.#size[1] >> level || 1];
  }

  bind(level = 0): WebGLTexture {
    const gl = this.#gl;
    const target = this.#target;
    if (!this.#made[level]) {
      const mipmaps = this.#mipmaps;
      this.#made[level] = newTexture(gl, target, mipmaps > 1 ? GL.LINEAR_MIPMAP_LINEAR : GL.LINEAR);
      if (target === GL.TEXTURE_2D) {
        gl.texStorage2D(target, mipmaps, this.#format, ...this.sizeAt(level));
      } else {
        gl.texStorage3D(target, mipmaps, this.#format, ...this.#size, this.#layers);
      }
    }
    gl.bindTexture(target, this.#made[level]);
    return this.#made[level];
  }

  /** To the framebuffer that is bound. */
  attach(level: number, layer = 0): void {
    const gl = this.#gl;
    const made = this.bind(level);
    if (this.#target === GL.TEXTURE_2D) {
      gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, made, 0);
    } else {
      gl.framebufferTextureLayer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, made, 0, layer);
    }
  }

  /** Fills an `mt_texels` from RGBA8 rows. */
  write(box: Fields, bytes: Uint8Array, pitch: number): void {
    const gl = this.#gl;
    const [x, y, layer, width, height, layers] = boxOf(box);
    const pixels = [GL.RGBA, GL.UNSIGNED_BYTE, bytes] as const;
    this.bind();
    gl.pixelStorei(GL.UNPACK_ROW_LENGTH, pitch / 4);
    if (this.#target === GL.TEXTURE_2D) {
      gl.texSubImage2D(GL.TEXTURE_2D, 0, x, y, width, height, ...pixels);
    } else {
      gl.texSubImage3D(this.#target, 0, x, y, layer, width, height, layers, ...pixels);
    }
    gl.pixelStorei(GL.UNPACK_ROW_LENGTH, 0);
  }

  writeImage(image: TexImageSource): void {
    const gl = this.#gl;
    this.bind();
    gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    try {
      gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, GL.RGBA, GL.UNSIGNED_BYTE, image);
    } finally {
      gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    }
  }

  /** To the same place, through the framebuffer that is bound. */
  copyFrom(other: Texture, box: Fields): void {
    const [x, y, first, width, height, layers] = boxOf(box);
    for (let layer = first; layer < first + layers; layer++) {
      other.attach(0, layer);
      this.bind();
      if (this.#target === GL.TEXTURE_2D) {
        this.#gl.copyTexSubImage2D(GL.TEXTURE_2D, 0, x, y, x, y, width, height);
      } else {
        this.#gl.copyTexSubImage3D(this.#target, 0, x, y, layer, x, y, width, height);
      }
    }
  }

  makeMipmaps(): void {
    this.bind();
    this.#gl.generateMipmap(this.#target);
  }

  release(): void {
    this.#made.forEach((made) => this.#gl.deleteTexture(made));
  }
}

function boxOf(box: Fields) {
  return [
    box.u32(C.mt_texels.x),
    box.u32(C.mt_texels.y),
    box.u32(C.mt_texels.layer),
    box.u32(C.mt_texels.width),
    box.u32(C.mt_texels.height),
    box.u32(C.mt_texels.layers),
  ] as const;
}
