/* Fetches a world's images, and recolours them as a map asks. */
import { createCanvas } from '../canvas';

export type Picture = ImageBitmap | HTMLCanvasElement;

/* Colours are 0xAARRGGBB. */
export const NO_TINT = 0xffffffff;

/* Undefined if it cannot be had. Colour profiles are ignored, as Tiled ignores them. */
export async function loadImage(url: string): Promise<ImageBitmap | undefined> {
  try {
    const blob = await (await fetch(url)).blob();
    return await createImageBitmap(blob, { colorSpaceConversion: 'none' });
  } catch (error) {
    console.warn(`The image ${url} cannot be shown: ${String(error)}`);
    return undefined;
  }
}

function channelsOf(color: number): [number, number, number, number] {
  return [(color >>> 16) & 0xff, (color >>> 8) & 0xff, color & 0xff, color >>> 24];
}

export function cssColor(color: number): string {
  const [red, green, blue, alpha] = channelsOf(color);
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

function recolor(image: ImageBitmap, transparent: number, tint: number): Picture {
  const ctx = createCanvas(image.width, image.height);
  ctx.drawImage(image, 0, 0);
  const pixels = ctx.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  const [red, green, blue] = channelsOf(transparent);
  const factors = channelsOf(tint).map((channel) => channel / 255);
  for (let at = 0; at < data.length; at += 4) {
    if (transparent !== 0 && data[at] === red && data[at + 1] === green && data[at + 2] === blue) {
      data[at + 3] = 0;
    }
    const alpha = data[at + 3] ?? 0;
    /* Tiled tints a translucent pixel as if it lay on white, and then makes it translucent again. */
    const own = tint === NO_TINT ? 1 : alpha / 255;
    for (let channel = 0; channel < 3; channel++) {
      const color = (data[at + channel] ?? 0) * own + 255 * (1 - own);
      data[at + channel] = color * (factors[channel] ?? 1);
    }
    data[at + 3] = alpha * (factors[3] ?? 1);
  }
  ctx.putImageData(pixels, 0, 0);
  return ctx.canvas;
}

export interface ImageSource {
  imageUrl: string;
  transparentColor: number;
}

/* The images of one map. */
export class Images {
  private readonly recolored = new Map<string, Picture>();

  private constructor(private readonly byUrl: Map<string, ImageBitmap | undefined>) {}

  /* Those that the previous map also used are not fetched again. */
  static async load(sources: ImageSource[], previous?: Images): Promise<Images> {
    const urls = [...new Set(sources.map(({ imageUrl }) => imageUrl))].filter(Boolean);
    const load = async (url: string) =>
      [url, previous?.byUrl.get(url) ?? (await loadImage(url))] as const;
    return new Images(new Map(await Promise.all(urls.map(load))));
  }

  original({ imageUrl }: ImageSource): ImageBitmap | undefined {
    return this.byUrl.get(imageUrl);
  }

  get(source: ImageSource, tint: number): Picture | undefined {
    const image = this.original(source);
    if (!image || (source.transparentColor === 0 && tint === NO_TINT)) {
      return image;
    }
    const key = `${source.imageUrl} ${source.transparentColor} ${tint}`;
    const picture = this.recolored.get(key) ?? recolor(image, source.transparentColor, tint);
    this.recolored.set(key, picture);
    return picture;
  }
}
