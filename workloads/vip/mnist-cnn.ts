import { byArithmetic, byBranch, type Choose, times } from "../catalogue/numbers.ts";
import { binary, type Constants, type Size, size, type Workload } from "../catalogue/workload.ts";
import source from "./mnist-cnn.t2?raw";
import { bestOf, clamp, type Network, pixelsOf, scoresOf, type Trained } from "./network.ts";
import SERVER_NETWORK from "./network-server.json" with { type: "json" };
import SMALL_NETWORK from "./network-small.json" with { type: "json" };

type Given = Network & { images: number[][]; BITS: number };

function macsOf({ SIDE, FILTERS_1, FILTERS_2, HIDDEN, CLASSES }: Constants): number {
  const convolutions = 9 * FILTERS_1 * ((SIDE - 2) ** 2 + FILTERS_2 * (SIDE - 4) ** 2);
  return convolutions + HIDDEN * ((FILTERS_2 * (SIDE - 4) ** 2) / 4 + CLASSES);
}

function trainedSize(summary: string, { constants, network, heldOut }: Trained, count: number): Size {
  const images = heldOut.slice(0, count).map(({ pixels }) => pixelsOf(pixels));
  return size(summary, { ...constants, IMAGES: count }, { options: { inputs: { ...network, images } } });
}

/** Gives, for each image, the confidence in each class and then the digit. */
function outputsOf(given: Given, choose: Choose): number[] {
  return given.images.flatMap((image) => {
    const scores = scoresOf(given, given.BITS, image, choose);
    const steps = scores.map((score) => clamp(score >> given.shifts[3], -4, 3, choose));
    return [...steps.map((step) => Math.round(100 / (1 + Math.exp(-step - 0.5)))), bestOf(scores, choose)];
  });
}

const FULL = { IMAGES: 5, SIDE: 28, BITS: 8, FILTERS_1: 32, FILTERS_2: 32, HIDDEN: 128, CLASSES: 10, WEIGHT: 127 };
const SAMPLE = { ...FULL, IMAGES: 1, SIDE: 6, FILTERS_1: 8, FILTERS_2: 16, HIDDEN: 8, CLASSES: 2 };

export const mnistCnn: Workload<Given> = {
  id: "mnist-cnn",
  suite: "vip",
  title: "Convolutional network",
  description: "Reads handwritten digits with two convolutions, pooling and two dense layers.",
  class: "high complexity: linear, division, relational, Boolean, casts, selection",
  secret: "The pictures, every activation, and the digits read",
  public: "The trained weights",
  departures: [
    "The network is smaller, and trained on the 8 × 8 digits of Alpaydin and Kaynak and not on MNIST. The small one tells 0 from 1.",
    "Weights and activations are small integers, so ReLU is capped and the sigmoid is a table of 8 steps.",
    "The published size is estimated with random 8-bit weights.",
  ],
  variants: [
    binary(source, {
      small: trainedSize("1 picture of 6 × 6 bits, 2 classes", SMALL_NETWORK, 1),
      server: trainedSize("5 pictures of 8 × 8, 10 classes", SERVER_NETWORK, 5),
      published: size("5 pictures of 28 × 28, 600,810 parameters", FULL, {
        estimate: { constants: SAMPLE, times: (FULL.IMAGES * macsOf(FULL)) / macsOf(SAMPLE) },
      }),
    }),
  ],
  reference: (given) => outputsOf(given, byBranch),
  oblivious: (given) => outputsOf(given, byArithmetic),
  known: [],
  draw(random, { IMAGES, SIDE }) {
    const { heldOut } = SIDE === SMALL_NETWORK.constants.SIDE ? SMALL_NETWORK : SERVER_NETWORK;
    return { images: times(IMAGES, () => pixelsOf(random.pick(heldOut).pixels)) };
  },
  answers(values, { images, dense2 }) {
    const digits = images.map((_, i) => values[(i + 1) * (dense2.length + 1) - 1]);
    const labelled = [...SMALL_NETWORK.heldOut, ...SERVER_NETWORK.heldOut];
    const labels = images.map((image) => labelled.find(({ pixels }) => pixels === image.join(""))?.digit ?? "?");
    return [
      ["Digits read", digits.join(", ")],
      ["Digits written", labels.join(", ")],
    ];
  },
};
