import { say } from "../language.js";

/** What every sport can print, as `[sheet, title, description]`. */
export const SHEETS = [
  ["pairings", say("Pairings by table"), "For the notice board, with room for results."],
  ["names", say("Pairings by name"), "In alphabetical order, so that everyone finds their seat."],
  ["slips", say("Result slips"), "One for each match, with its table’s QR code."],
  ["tables", say("Table cards"), "A QR code for each table that lasts all day."],
  ["fixtures", say("Fixture list"), "Every match by date, with who is at home."],
  ["standings", say("Standings"), "With the receipt that proves what was posted."],
  ["crosstable", say("Crosstable"), "Every opponent and result."],
  ["draw", say("Bracket or groups"), "A knockout’s bracket, filled or blank, or a grid for each group."],
  ["prizes", say("Prize list"), "For the prize-giving."],
  ["poster", say("Poster"), "A QR code that takes players to their own page."],
];

/** What shared courts can print. Each sheet is of all sections. */
export const COURT_SHEETS = [
  ["order", say("Order of play"), "The shared courts and their queue, with times."],
  ["sheets", say("Score sheets"), "For the matches on the shared courts, and those that come next."],
];
