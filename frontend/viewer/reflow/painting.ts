// A flow on the screen: its picture, and the unseen text over it that can be selected.

import { make } from "../dom.js";
import { widthOf } from "../page-text.js";
import type { Flow, Stretch } from "./flow.ts";
import { moved } from "./setting.ts";
import { height, type Rect, width } from "./shapes.ts";

// Safari draws nothing on a larger canvas.
const MOST_PIXELS = 16e6;
const LONGEST_SIDE = 16_000;

/** Blots are copied one by one, since a word's rectangle may hold the tail of a letter from the line above. */
export function paintFlow({ placed, depth }: Flow, picture: HTMLCanvasElement, measure: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const shrink = Math.min(1, Math.sqrt(MOST_PIXELS / (measure * depth)), LONGEST_SIDE / depth);
  canvas.width = shrink * measure;
  canvas.height = shrink * depth;
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.scale(shrink, shrink);
  context.imageSmoothingQuality = "high";
  for (const one of placed) {
    const { blots, hyphen } = one.tile;
    for (const [left, top, right, bottom] of one.hyphenated && hyphen ? [...blots, hyphen] : blots) {
      const from: Rect = [left - 1, top - 1, right + 1, bottom + 1];
      const to = moved(one, from);
      context.drawImage(picture, from[0], from[1], width(from), height(from), to[0], to[1], width(to), height(to));
    }
  }
  return canvas;
}

export function textLayerOf({ stretches, depth }: Flow, text: string, measure: number) {
  const layer: HTMLElement = make("div", "sheet-text");
  const spans = new Map<HTMLElement, Stretch>();
  for (const stretch of stretches) {
    const { start, end, frame } = stretch;
    const words = text.slice(start, end).replaceAll("\n", " ");
    // The space lets a long press take one word, and a screen reader tell the words apart.
    const span: HTMLElement = make("span", "", `${words} `);
    Object.assign(span.style, {
      left: `${(100 * frame[0]) / measure}%`,
      top: `${(100 * frame[1]) / depth}%`,
      fontSize: `${(100 * height(frame)) / measure}cqw`,
      transform: `scaleX(${width(frame) / (height(frame) * (widthOf(words, "serif") || 1))})`,
    });
    layer.append(span);
    spans.set(span, stretch);
  }
  layer.append(make("div", "sheet-end"));
  return { layer, spans };
}
