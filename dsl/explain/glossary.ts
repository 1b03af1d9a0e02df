/** The language's own words, each in a sentence for someone who is new to it. */

const APPROXIMATED = "On an encrypted real it is approximated, and the wider its range, the more levels that takes.";
const COMPARES = "On encrypted values it compares: cheap on gates, and deep on BFV and BGV.";
const HINT = "Does nothing here. The compiler manages levels and scales.";

export const GLOSSARY: ReadonlyMap<string, { form: string; meaning: string }> = new Map(
  [
    ["EncInt", "A secret integer in each slot of a ciphertext. EncInt<W> has W bits and a sign."],
    ["EncDouble", "A secret, approximate real in each slot of a ciphertext. It needs CKKS."],
    ["EncBool", "One secret bit."],
    ["EncUint<W>", "A secret unsigned integer of W bits, with a ciphertext for each bit."],
    ["EncFixed<I, F>", "A secret real with I bits before the point and F after it."],
    ["int", "A public integer. The compiler works it out, so it costs the run nothing."],
    ["double", "A public real."],
    ["boolean", "A public truth value."],
    ["input", "Names a value that Inputs can replace. `in [least, most]` gives its range."],
    ["const", "A value that never changes. Constants, under Parameters, can give it another."],
    ["if", "On a secret condition, both sides are computed and the results are selected."],
    ["for", "The compiler unrolls it, so its condition is public."],
    ["while", "The compiler unrolls it, so its condition is public."],
    ["print(x)", "The key's owner decrypts x, and is shown its first slot."],
    ["print_batched(x, slots)", "The key's owner decrypts x, and is shown its first slots."],
    ["rotate_left(x, steps)", "Moves each slot of x towards slot 0, in place. It needs a rotation key."],
    ["rotate_right(x, steps)", "Moves each slot of x away from slot 0, in place. It needs a rotation key."],
    ["sum_slots(x, slots)", "The sum of the first slots of x, in every slot. It takes a rotation for each doubling."],
    ["min(a, b)", `The smaller of two values. ${COMPARES}`],
    ["max(a, b)", `The larger of two values. ${COMPARES}`],
    ["abs(x)", `x without its sign. ${COMPARES}`],
    ["sigmoid(x)", `1 / (1 + exp(−x)). ${APPROXIMATED}`],
    ["exp(x)", `e to the power x. ${APPROXIMATED}`],
    ["sin(x)", `The sine. ${APPROXIMATED}`],
    ["cos(x)", `The cosine. ${APPROXIMATED}`],
    ["sqrt(x)", "The square root: approximated on EncDouble, and exact on EncFixed."],
    ["reciprocal(x)", "1 / x: approximated on EncDouble, and exact on EncFixed."],
    ["random(size)", "Fills an input with numbers from its range. They depend on its name and the seed."],
    ["tstart()", "Starts a timed region of the report."],
    ["tstop()", "Ends a timed region of the report."],
    ["reduce_noise(x)", HINT],
    ["match_params(x, y)", HINT],
  ].map(([form, meaning]) => [form.replace(/\W.*/, ""), { form, meaning }]),
);
