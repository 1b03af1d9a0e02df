import { dot, listed, times } from "../catalogue/numbers.ts";
import { binary, integer, real, size, type Workload } from "../catalogue/workload.ts";
import source from "./logistic-regression.t2?raw";
import realSource from "./logistic-regression-real.t2?raw";

type Given = { x: number[][]; c: number[]; encoding: string };

const SIZES = {
  small: size("4 attributes, 10 samples", { ATTRIBUTES: 4, SAMPLES: 10 }),
  server: size("16 attributes, 10 samples", { ATTRIBUTES: 16, SAMPLES: 10 }),
};

const divisorOf = ({ encoding }: Given): number => (encoding === "real" ? 1 : 48);

export const logisticRegression: Workload<Given> = {
  id: "logistic-regression",
  suite: "t2",
  title: "Logistic regression",
  description: "A weighted sum and a cubic sigmoid, with one sample in each slot.",
  class: "arithmetic",
  secret: "The samples and their scores",
  public: "The coefficients",
  departures: ["The cubic term is subtracted, as the sigmoid's series has it. T2 adds it."],
  variants: [
    integer(source, SIZES),
    real(realSource, SIZES),
    binary(source, {
      small: size("4 attributes, 1 sample", { ATTRIBUTES: 4, SAMPLES: 1 }),
      server: { ...SIZES.server, options: { wordSize: 16 } },
    }),
  ],
  reference(given) {
    const { x, c } = given;
    const weighted = times(x[0].length, (sample) =>
      dot(
        c,
        x.map((attribute) => attribute[sample]),
      ),
    );
    return weighted.map((z) => (24 + 12 * z - z ** 3) / (48 / divisorOf(given)));
  },
  known: [
    { constants: { SAMPLES: 1 }, inputs: { x: [[1]], c: [1] }, values: [35] },
    { encoding: "real", constants: { SAMPLES: 1 }, inputs: { x: [[1]], c: [1] }, values: [35 / 48] },
  ],
  answers: (values, given) => [
    [
      "Cubic sigmoid",
      listed(
        values.map((value) => value / divisorOf(given)),
        3,
      ),
    ],
  ],
};
