import { listed, sum } from "../catalogue/numbers.ts";
import { integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import { filtered, type Given, unframed } from "./pictures.ts";
import source from "./x-gradient.t2?raw";

export const xGradient: Workload<Given> = {
  id: "x-gradient",
  suite: "vip",
  title: "X-gradient",
  description: "Sobel's horizontal edge filter on a packed picture, by four rotations.",
  class: "low complexity: linear, shallow",
  secret: "The picture",
  public: "Its size, and the filter",
  departures: ["The ring is the smallest that holds the picture. The paper's has 8192 slots."],
  variants: integerAndReal(source, { small: size("3 × 3 pixels, framed", { SIDE: 3 }) }),
  reference: (given) =>
    filtered(given, (pixel) => sum([-1, 0, 1].map((k) => (2 - Math.abs(k)) * (pixel(k, 1) - pixel(k, -1))))),
  known: [
    {
      inputs: {
        picture: [
          [1, 1, 1],
          [2, 2, 2],
          [3, 3, 3],
        ],
      },
      values: { 11: 8, 12: 0, 13: -8 },
    },
  ],
  answers: (values, given) => [["Gradient", listed(unframed(values, given), 4)]],
};
