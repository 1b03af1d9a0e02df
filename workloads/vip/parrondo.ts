import { byArithmetic, listed, sum } from "../catalogue/numbers.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./parrondo.t2?raw";

type Given = { LIMIT: number; start: number; games: number[][]; tosses: number[][] };

const [GAME_A, BAD_COIN, GOOD_COIN] = [0.495, 0.095, 0.745];

function tally(fortunes: number[], visits: number[], limit: number): number[] {
  const [wins, losses] = [limit, -limit].map((end) => sum(fortunes.map((fortune) => Number(fortune === end))));
  return [wins, losses, fortunes.length - wins - losses, sum(visits), ...visits];
}

export const parrondo: Workload<Given> = {
  id: "parrondo",
  suite: "vip",
  title: "Parrondo's paradox",
  description: "Plays a random mix of two losing games with an encrypted fortune, and counts the wins.",
  class: "high complexity: linear, modulo, relational, Boolean, selection",
  secret: "The fortunes, when each trial ended, and the counts",
  public: "The random draws",
  departures: [
    "Draws lie between 0 and 1. The original's reach 2, so that all its trials lose.",
    "The ten runs of 100 trials are one of 1000.",
    "The fortune modulo 3 is followed from round to round, and never divided out.",
  ],
  variants: [
    binary(source, {
      small: size("1 trial of 6 rounds, to ±3", { TRIALS: 1, ROUNDS: 6, LIMIT: 3, W: 3 }),
      server: size("20 trials of 150 rounds, to ±10", { TRIALS: 20, ROUNDS: 150, LIMIT: 10, W: 5 }),
      published: size(
        "1000 trials of 1000 rounds, to ±50",
        { TRIALS: 1000, ROUNDS: 1000, LIMIT: 50, W: 7 },
        {
          estimate: { constants: { TRIALS: 2 }, times: 500 },
        },
      ),
    }),
  ],
  reference({ LIMIT, start, games, tosses }) {
    const visits = [0, 0, 0];
    const fortunes = games.map((game, trial) => {
      let fortune = start;
      for (let round = 0; round < game.length && Math.abs(fortune) < LIMIT; round++) {
        visits[Math.abs(fortune) % 3]++;
        const chance = game[round] < 0.5 ? GAME_A : fortune % 3 === 0 ? BAD_COIN : GOOD_COIN;
        fortune += tosses[trial][round] < chance ? 1 : -1;
      }
      return fortune;
    });
    return tally(fortunes, visits, LIMIT);
  },
  oblivious({ LIMIT, start, games, tosses }) {
    const visits = [0, 0, 0];
    const fortunes = games.map((game, trial) => {
      let fortune = start;
      for (let round = 0; round < game.length; round++) {
        const [playing, residue] = [Number(Math.abs(fortune) < LIMIT), Math.abs(fortune) % 3];
        for (let i = 0; i < 3; i++) visits[i] += playing * Number(residue === i);
        const chance = byArithmetic(game[round] < 0.5, GAME_A, byArithmetic(residue === 0, BAD_COIN, GOOD_COIN));
        fortune += playing * byArithmetic(tosses[trial][round] < chance, 1, -1);
      }
      return fortune;
    });
    return tally(fortunes, visits, LIMIT);
  },
  known: [],
  answers: ([wins, losses, unfinished, played]) => [
    ["Trials", `${wins} won, ${losses} lost, ${unfinished} unfinished`],
    ["Mean length", `${listed([played / (wins + losses + unfinished)], 4)} rounds`],
  ],
};
