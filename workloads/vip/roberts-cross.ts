import { listed } from "../catalogue/numbers.ts";
import { integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import { filtered, type Given, unframed } from "./pictures.ts";
import source from "./roberts-cross.t2?raw";

export const robertsCross: Workload<Given> = {
  id: "roberts-cross",
  suite: "vip",
  title: "Roberts cross",
  description: "An edge detector on a packed picture. The client takes the square roots.",
  class: "low complexity: linear, shallow",
  secret: "The picture",
  public: "Its size, and the filter",
  departures: ["The paper gives no size, so this has X-gradient's."],
  variants: integerAndReal(source, { small: size("3 × 3 pixels, framed", { SIDE: 3 }) }),
  reference: (given) => filtered(given, (pixel) => (pixel(0, 0) - pixel(1, 1)) ** 2 + (pixel(1, 0) - pixel(0, 1)) ** 2),
  known: [
    {
      constants: { SIDE: 2 },
      inputs: {
        picture: [
          [1, 2],
          [3, 4],
        ],
      },
      values: { 5: 10 },
    },
  ],
  answers: (values, given) => [
    [
      "Edge strength",
      listed(
        unframed(values, given).map((square) => Math.sqrt(Math.max(square, 0))),
        4,
      ),
    ],
  ],
};
