/**
 * The API's documents, as far as these pages read them.
 *
 * @typedef {{type: string} & Record<string, any>} Command
 * @typedef {{position: number, receipt: string, said: string[], warnings: string[]}} Ack
 * @typedef {{name: string, role: string | null, section?: string | null, table: number | null, tournament: string | null, team?: string | null, erasures?: number}} Me
 *
 * @typedef {object} Overview
 * @property {number} position
 * @property {string} name
 * @property {string} preset
 * @property {string | null} [continued_in]
 * @property {{name: string, title: string, family: string, example: string, format_settings: string[], side_titles: string[] | null, line_ups?: boolean, in_parts?: boolean}} sport
 * @property {boolean} [dated]
 * @property {string} time_zone
 * @property {string} language
 * @property {boolean} private
 * @property {Record<string, string>} about
 * @property {"entries" | "playing" | "break" | "between_rounds" | "finished"} phase
 * @property {number} round How many are published.
 * @property {number} current_round The one in play.
 * @property {string} label
 * @property {number | null} rounds
 * @property {number} entrants
 * @property {boolean} doubles
 * @property {string[]} categories
 * @property {Record<string, any>} rules
 *
 * @typedef {{table: number, segment: number, boards: number[], seats: {entrant: string, unit: number}[]}} Sitting
 * @typedef {{result: string, side: number | null, by: string, line?: number[]}} Report
 * @typedef {{table: number | null, court?: string | null, sittings?: Sitting[], group?: number | null}} Placed
 *
 * @typedef {{part: number, title: string, stage: string, sides: string[], names: string[], result: string | null,
 *   points: number[] | null, due: boolean, table?: number, court?: string, note?: string}} Part
 *
 * @typedef {object} Match
 * @property {string} match
 * @property {number} round
 * @property {number | null} table
 * @property {string | null} court
 * @property {string[]} sides
 * @property {string[]} names
 * @property {"pending" | "postponed" | "adjourned" | "finished" | "bye" | "cancelled"} status
 * @property {string | null} result
 * @property {number[] | null} points
 * @property {string | null} winner
 * @property {Record<string, any>} [facts]
 * @property {string} [stage] In a knockout, such as `Semi-final`.
 * @property {Sitting[]} [sittings]
 * @property {Part[]} [parts]
 * @property {{published: boolean, sent: string[]}} [line_ups] Only a match of teams has this.
 * @property {string} [starts] Its own date and perhaps time, in the hall's time zone.
 * @property {string} [home]
 * @property {string} [rulings] A penalty, a carry-over or a play-off, in words.
 * @property {number} [group]
 * @property {Report[]} [reports]
 * @property {boolean} [contested]
 *
 * @typedef {{entrant: string, name: string}} Who
 *
 * @typedef {object} Round
 * @property {Match[]} earlier Slow games of earlier rounds.
 * @property {number} round
 * @property {string} label
 * @property {number} segment
 * @property {number} segments
 * @property {boolean} in_break
 * @property {number} open
 * @property {string[] | null} side_titles
 * @property {string} table_title
 * @property {Match[]} matches
 * @property {(Who & {kind: string})[]} absent
 *
 * @typedef {object} NextStep
 * @property {"enter" | "pair" | "publish" | "results" | "continue" | "disputes" | "finish" | "done"} step
 * @property {string} text
 * @property {number} ready
 * @property {Match[]} blocking
 * @property {boolean} fixed
 * @property {Match[]} unsettled
 * @property {Match[]} reported
 * @property {number} shared_places
 * @property {string[]} reminders
 *
 * @typedef {object} Entrant
 * @property {string} [moved_to] The section that they have left for.
 * @property {string} entrant
 * @property {string} name
 * @property {number} number
 * @property {number} seed
 * @property {boolean | null} present
 * @property {boolean} withdrawn
 * @property {"by_rules" | "stand_by" | "kept_in"} [standing]
 * @property {number} first_round
 * @property {string[]} categories
 * @property {{round: number, worth: string}[]} byes
 * @property {string} [title]
 * @property {number} [rating]
 * @property {string} [club]
 * @property {{name: string, member_id?: string}[]} [members]
 * @property {number} [strength]
 *
 * @typedef {{key: string, title: string, description: string, beside?: boolean, decimals?: number}} Column
 *
 * @typedef {object} Row
 * @property {number | null} rank
 * @property {string} entrant
 * @property {string} name
 * @property {number} score
 * @property {Record<string, number | null>} tiebreaks
 * @property {number} played
 * @property {boolean} provisional
 * @property {string} [title]
 * @property {string} [club]
 * @property {string} [division]
 * @property {boolean} [withdrawn]
 * @property {boolean} [out]
 * @property {string} [reached] In a knockout, how far they have come.
 * @property {boolean} [disputed]
 * @property {string} [no_place]
 * @property {string} [no_place_label]
 * @property {string} [qualifies_for]
 * @property {boolean} [qualified]
 * @property {{round: number, text: string}[]} [cells]
 *
 * @typedef {object} Standings
 * @property {number} position
 * @property {number} after_round
 * @property {number} [in_play] The round in play, if later ones are published ahead.
 * @property {"provisional" | "published" | "final"} status
 * @property {number | null} publication
 * @property {boolean} provisional
 * @property {string} score_title
 * @property {number} score_decimals
 * @property {Column[]} tiebreaks
 * @property {Row[]} rows
 *
 * @typedef {object} Line
 * @property {number} round
 * @property {string} kind
 * @property {string} text
 * @property {string | null} opponent
 * @property {string | null} opponent_name
 * @property {string | null} outcome
 * @property {number | null} side
 * @property {string | null} result
 * @property {number | null} points
 * @property {number} total
 * @property {string} reason
 * @property {string} note
 *
 * @typedef {object} Card
 * @property {Entrant} entrant
 * @property {Row} row
 * @property {string} score_title
 * @property {Line[]} lines
 * @property {{position: number, round: number, points: number, reason: string}[]} adjustments
 * @property {{titles: string[], counts: number[]} | null} colours
 * @property {Match[]} matches
 * @property {string | null} next_match
 * @property {{match: string, stage: string, opponent: string} | null} to_come In a knockout, while they await an opponent.
 *
 * @typedef {{position: number, time: string, by: string, text: string, undo: Command[], undone: boolean,
 *   together: number}} LogEntry
 * @typedef {{id: number, time: string, text: string}} Announcement
 */

export {};
