/** What every sport can print, as `[sheet, title, description]`. */
export const SHEETS = [
  ["pairings", "Pairings by table", "For the notice board, with room for results."],
  ["names", "Pairings by name", "In alphabetical order, so that everyone finds their seat."],
  ["slips", "Result slips", "One for each match, with its table’s QR code."],
  ["tables", "Table cards", "A QR code for each table that lasts all day."],
  ["fixtures", "Fixture list", "Every match by date, with who is at home."],
  ["standings", "Standings", "With the receipt that proves what was posted."],
  ["crosstable", "Crosstable", "Every opponent and result."],
  ["draw", "Bracket or groups", "A knockout’s bracket, filled or blank, or a grid for each group."],
  ["prizes", "Prize list", "For the prize-giving."],
  ["poster", "Poster", "A QR code that takes players to their own page."],
];

/** What shared courts can print. Each sheet is of all sections. */
export const COURT_SHEETS = [
  ["order", "Order of play", "The shared courts and their queue, with times."],
  ["sheets", "Score sheets", "For the matches on the shared courts, and those that come next."],
];
