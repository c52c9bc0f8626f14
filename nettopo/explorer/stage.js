// Drawing with WebGL: triangles, lines and dots, each vertex with a value that may be below zero.

/** @typedef {"sheet" | "tint" | "line" | "dot"} Style */
/** @typedef {{style: Style, places: Float32Array, cells?: Uint16Array, colour: string, opacity?: number, size?: number,
 *   values?: Float32Array, normals?: Float32Array}} Drawing Places are in clip space; where a value is negative, it is an error. */

const STYLES = ["sheet", "tint", "line", "dot"];

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 place;
layout(location = 1) in float value;
layout(location = 2) in vec3 normal;
uniform float size;
out float lead;
out vec3 facing;
void main() {
  gl_Position = vec4(place, 1);
  gl_PointSize = size;
  lead = value;
  facing = normal;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform int style;
uniform vec3 colour, error, ink;
uniform float opacity, size;
in float lead;
in vec3 facing;
out vec4 pixel;
void main() {
  float fromBorder = lead / max(length(vec2(dFdx(lead), dFdy(lead))), 1e-9);  // in pixels
  vec3 paint = lead < 0.0 ? error : colour;
  float cover = opacity;
  if (style == 0) {
    vec3 n = normalize(facing.z < 0.0 ? -facing : facing);
    float gloss = 0.4 * pow(max(dot(n, vec3(-0.251, 0.362, 0.898)), 0.0), 60.0);
    paint = mix(paint * (0.5 + 0.59 * max(dot(n, vec3(-0.45, 0.65, 0.61)), 0.0) + 0.14 * n.z), vec3(1), gloss);
  } else if (style == 1) {
    float border = clamp(size - abs(fromBorder), 0.0, 1.0);
    paint = mix(colour, ink, border);
    cover = max(border, step(0.0, lead) * (0.07 + 0.25 * exp(-abs(fromBorder) / (18.0 * size))));
  } else if (style == 3) {
    cover *= clamp(size * (0.5 - length(gl_PointCoord - 0.5)), 0.0, 1.0);
  }
  if (cover == 0.0) discard;
  pixel = vec4(paint, 1) * cover;
}`;

/** @param {string} colour Such as "#E69F00". */
const channelsOf = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);

export class Stage {
  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    const names = ["style", "colour", "error", "ink", "opacity", "size"];
    this.uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(this.program, name)]));
    this.buffers = [0, 1, 2].map(() => gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(2, 2);
    this.density = 1;
  }

  /** @param {{background: string, error: string, ink: string}} theme @param {boolean} hasDepth */
  begin(theme, hasDepth) {
    const { gl, canvas } = this;
    this.density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * this.density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    const [red, green, blue] = channelsOf(theme.background);
    gl.clearColor(red, green, blue, 1);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (hasDepth) gl.enable(gl.DEPTH_TEST);
    else gl.disable(gl.DEPTH_TEST);
    gl.uniform3fv(this.uniforms.error, channelsOf(theme.error));
    gl.uniform3fv(this.uniforms.ink, channelsOf(theme.ink));
  }

  /** @param {Drawing} drawing */
  draw({ style, places, cells, colour, opacity = 1, size = 1.6, values, normals }) {
    const { gl, uniforms } = this;
    [places, values, normals].forEach((array, location) => {
      if (!array) {
        gl.disableVertexAttribArray(location);
        gl.vertexAttrib3f(location, 0, 0, 1);
        return;
      }
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[location]);
      gl.bufferData(gl.ARRAY_BUFFER, array, gl.STREAM_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, location === 1 ? 1 : 3, gl.FLOAT, false, 0, 0);
    });
    gl.uniform1i(uniforms.style, STYLES.indexOf(style));
    gl.uniform3fv(uniforms.colour, channelsOf(colour));
    gl.uniform1f(uniforms.opacity, opacity);
    gl.uniform1f(uniforms.size, size * this.density);
    gl.depthMask(opacity === 1);
    if (!cells) return gl.drawArrays(gl.POINTS, 0, places.length / 3);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, cells, gl.STREAM_DRAW);
    gl.drawElements(style === "line" ? gl.LINES : gl.TRIANGLES, cells.length, gl.UNSIGNED_SHORT, 0);
  }
}
