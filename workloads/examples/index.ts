import type { Options } from "#dsl";
import auction from "./auction.t2?raw";
import credit from "./credit.t2?raw";
import records from "./diagnosis.csv?raw";
import diagnosis from "./diagnosis.t2?raw";
import noise from "./noise.t2?raw";
import payroll from "./payroll.t2?raw";
import roomAuction from "./room-auction.t2?raw";
import roomSalary from "./room-salary.t2?raw";
import roomVote from "./room-vote.t2?raw";
import slots from "./slots.t2?raw";
import statistics from "./statistics.t2?raw";
import variance from "./variance.t2?raw";

export interface Example {
  title: string;
  source: string;
  backend: string;
  options: Options;
  /** It is ready to be opened as a room, which then starts with these. */
  room?: { question: string; capacity: number };
  /** It opens as a private run, where the page has a server. */
  isPrivate?: boolean;
}

/** The page opens with the first. */
export const EXAMPLES: readonly Example[] = [
  { title: "Payroll: exact integers", source: payroll, backend: "seal-bfv", options: {} },
  { title: "Inner product: slots and rotation", source: slots, backend: "seal-bgv", options: {} },
  { title: "Variance: approximate reals", source: variance, backend: "seal-ckks", options: {} },
  { title: "Auction: comparison with gates", source: auction, backend: "tfhe-boolean", options: {} },
  {
    title: "Running out of noise budget",
    source: noise,
    backend: "seal-bfv",
    options: { params: { ringDegree: 4096 }, probe: true },
  },
  {
    title: "Statistics: two columns of a spreadsheet",
    source: statistics,
    backend: "seal-ckks",
    options: { inputs: records, columns: { x: "radius", y: "texture" } },
  },
  { title: "Credit score: a private run", source: credit, backend: "seal-ckks", options: {}, isPrivate: true },
  { title: "Diagnosis: scoring a CSV file", source: diagnosis, backend: "seal-ckks", options: { inputs: records } },
  {
    title: "Room for 200: a mean salary",
    source: roomSalary,
    backend: "seal-ckks",
    options: {},
    room: { question: "What salary do you expect in your first job?", capacity: 200 },
  },
  {
    title: "Room for 200: a vote",
    source: roomVote,
    backend: "seal-bfv",
    options: {},
    room: { question: "On which day should the review session be?", capacity: 200 },
  },
  {
    title: "Room for 32: an auction",
    source: roomAuction,
    backend: "seal-bfv",
    options: {},
    room: { question: "How many coins do you bid for the last doughnut?", capacity: 32 },
  },
];
