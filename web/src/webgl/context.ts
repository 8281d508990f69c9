// What both users of WebGL need: the back end, and confetti's painter.

export type Gl = WebGL2RenderingContext;
type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** WebGL's constants that have the same value everywhere, so that they cost a page nothing. */
export const enum GL {
  TRIANGLES = 4,
  TRIANGLE_STRIP = 5,
  ONE_MINUS_SRC_ALPHA = 0x303,
  BLEND = 0xbe2,
  UNPACK_ROW_LENGTH = 0xcf2,
  TEXTURE_2D = 0xde1,
  UNSIGNED_BYTE = 0x1401,
  UNSIGNED_INT = 0x1405,
  FLOAT = 0x1406,
  RGBA = 0x1908,
  NEAREST = 0x2600,
  LINEAR = 0x2601,
  LINEAR_MIPMAP_LINEAR = 0x2703,
  TEXTURE_MAG_FILTER = 0x2800,
  TEXTURE_MIN_FILTER = 0x2801,
  TEXTURE_WRAP_S = 0x2802,
  TEXTURE_WRAP_T = 0x2803,
  COLOR_BUFFER_BIT = 0x4000,
  CLAMP_TO_EDGE = 0x812f,
  TEXTURE0 = 0x84c0,
  ARRAY_BUFFER = 0x8892,
  ELEMENT_ARRAY_BUFFER = 0x8893,
  DYNAMIC_DRAW = 0x88e8,
  UNIFORM_BUFFER = 0x8a11,
  TEXTURE_2D_ARRAY = 0x8c1a,
  COLOR_ATTACHMENT0 = 0x8ce0,
  FRAMEBUFFER = 0x8d40,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241,
}

/** Gives a canvas its context. If that is lost, `onLost` is called once it can be used again. */
export function openGl(canvas: Canvas, signal: AbortSignal, onLost: () => void): Gl {
  const gl = (canvas as OffscreenCanvas).getContext("webgl2", { antialias: false, depth: false });
  if (!gl || gl.isContextLost()) {
    throw new DOMException("This browser has neither WebGPU nor WebGL 2.", "NotSupportedError");
  }
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
  canvas.addEventListener("webglcontextrestored", onLost, { signal });
  signal.addEventListener("abort", () => {
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(GL.COLOR_BUFFER_BIT);
  });
  return gl;
}

/** It may go on compiling: `checked` waits. */
export function linked(gl: Gl, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((stage, index) => {
    const shader = gl.createShader(stage);
    if (shader) {
      gl.shaderSource(shader, index ? fragment : vertex);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  });
  gl.linkProgram(program);
  return program;
}

export function checked(gl: Gl, program: WebGLProgram): WebGLProgram {
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = gl.getAttachedShaders(program)!.map((shader) => gl.getShaderInfoLog(shader));
    throw new Error(`WebGL refused a shader: ${gl.getProgramInfoLog(program)} ${logs.join("")}`);
  }
  return program;
}

/** It is left bound, and clamps at its edges. */
export function newTexture(gl: Gl, target: GL, filter: GL): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, Math.min(filter, GL.LINEAR));
  gl.texParameteri(target, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
  gl.texParameteri(target, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
  return texture;
}

/** Setting a canvas's size clears it, even if that is the same. */
export function fitCanvas(canvas: Canvas, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
}
