// What the core and an image process send each other.

export interface ImageTask {
  /** The content, or the path of a file that has it. */
  image: Buffer | string;
  /** Asks for a square thumbnail. Without it, the whole image is encoded afresh. */
  side?: number;
}

export interface ImageSize {
  width: number;
  /** Of one frame. */
  height: number;
}

export interface EncodedImage {
  content: Buffer;
  size: ImageSize;
}

/** The new image, or why there is none. Each reason has a message under `error.upload`. */
export type ImageResult = EncodedImage | 'too_many_pixels' | 'too_many_frames' | 'damaged' | 'too_complex';

export interface ImageReply {
  result: ImageResult;
  /** What the process still holds now that the task is done. */
  residentMb: number;
}
