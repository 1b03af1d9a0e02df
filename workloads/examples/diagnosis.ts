import { dot, listed, sum } from "../catalogue/numbers.ts";
import { real, size, type Workload } from "../catalogue/workload.ts";
import records from "./diagnosis.csv?raw";
import source from "./diagnosis.t2?raw";

type Given = Record<"radius" | "texture" | "smoothness" | "concavity" | "symmetry" | "model", number[]>;

function chances({ radius, texture, smoothness, concavity, symmetry, model }: Given): number[] {
  return radius.map(
    (_, i) => 1 / (1 + Math.exp(-dot(model, [radius[i], texture[i], smoothness[i], concavity[i], symmetry[i], 1]))),
  );
}

export const diagnosis: Workload<Given> = {
  id: "diagnosis",
  suite: "example",
  title: "Diagnosis: a logistic model on a CSV file",
  description: "Scores biopsy records with a logistic model and a true sigmoid.",
  class: "worked example",
  secret: "The records and their scores",
  public: "The model",
  departures: [],
  variants: [
    real(source, {
      small: size("1 record", {}),
      server: size("the held-out records", {}, { options: { inputs: records } }),
    }),
  ],
  reference: chances,
  tolerance: () => 2 ** -11,
  known: [],
  answers(values, given) {
    const truths = chances(given);
    return [
      ["Called malignant", `${sum(values.map((chance) => Number(chance >= 0.5)))} of ${values.length}`],
      [
        "Decisions that encryption changed",
        `${sum(values.map((chance, i) => Number(chance >= 0.5 !== truths[i] >= 0.5)))}`,
      ],
      ["Largest change in a chance", listed([Math.max(...values.map((chance, i) => Math.abs(chance - truths[i])))], 2)],
    ];
  },
};
