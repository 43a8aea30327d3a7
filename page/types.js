// The shapes of the engine's replies. src/protocol/page/ and src/analysis/page/ write them.

/** @typedef {"black" | "white"} Side */

/**
 * A position with all that follows from the rules. A forced pass is already made.
 * @typedef {object} Board
 * @property {string} position 64 cells, a space and the side to move
 * @property {Side | null} turn nobody's, once the game is over
 * @property {Record<string, string[]>} legal each legal square, with the discs that it flips
 * @property {string[]} stable
 * @property {number} black
 * @property {number} white
 * @property {string | null} last
 * @property {Side | null} passed the side that has just had to pass
 * @property {string | null} opening
 */

/**
 * A record in any format, perhaps cut `after` so many moves and carried on with other `moves`.
 * @typedef {{record?: string, dealt?: number, after?: number, moves?: string}} GameText
 */

/**
 * @typedef {object} Game
 * @property {GameText} text
 * @property {string | null} start the first position, unless it is the usual one
 * @property {number} dealt
 * @property {string | null} black
 * @property {string | null} white
 * @property {string | null} heading
 * @property {string | null} result
 * @property {Board[]} boards the start, and the position after each move
 */

/** @typedef {{text: GameText, heading: string | null, result: string}} ListedGame */
/** @typedef {{games: ListedGame[], faults: string[], more: boolean}} GameList */

/** @typedef {{level: number} | {skill: number}} Strength */
/** @typedef {{opponent: Strength | null, colour: Side | "random", dealt: boolean}} Terms */
/** @typedef {{black: number, white: number, draws: number}} Series */
/** @typedef {{winner: Side | "draw", reason: string}} Finish */

/**
 * @typedef {object} Contest
 * @property {object} saved all of it, in the saved game's format
 * @property {Game} game
 * @property {Record<Side, Strength | null>} seats an engine's strength, or null for a person
 * @property {Side | null} turn
 * @property {number | null} take_backs how many are left, if there is a limit
 * @property {boolean} can_take_back
 * @property {boolean} under_way whether starting afresh would lose anything
 * @property {Finish | null} finish
 * @property {Series} series
 */

/** @typedef {{move: string, score: number, text: string, exact: boolean, line: string[]}} MoveValue */
/** @typedef {{moves: MoveValue[], depth: number, confidence: number | null}} Analysis */

/** @typedef {{square: string, side: Side, flips: string[]}} Step */

/**
 * @typedef {object} ReviewedMove
 * @property {Side} side
 * @property {string} square
 * @property {"sound" | "slip" | "mistake" | "blunder"} grade
 * @property {string} mark
 * @property {string} comment
 * @property {Step[]} better the line that would have been better, if there is one
 * @property {number} after Black's score
 * @property {boolean} exact
 */

/** A sentence, and the number of the move that it is about. @typedef {[string, number | null]} Finding */

/**
 * @typedef {object} Review
 * @property {number} start Black's score before the first move
 * @property {number} scale
 * @property {ReviewedMove[]} moves
 * @property {Finding[]} findings
 * @property {Finding[]} worst
 */

/** @typedef {{move: string, text: string, loss: string, right: boolean}} Verdict */
/** @typedef {{moves: Verdict[], exact: boolean}} Drill */

/** A perfect opponent's moves, and the margin that is then left for the solver. @typedef {{moves: string[], score: number}} Defence */

/** @typedef {{player: string, colour: string, year: string, no_programs: boolean}} Filter */
/** @typedef {{move: string, games: number, wins: number, draws: number, losses: number, margin: number | null, opening: string | null}} ExploredMove */

/**
 * @typedef {object} Exploration
 * @property {string} position as a board has it
 * @property {number} total the games in all the databases
 * @property {number} files how many files this session was sent
 * @property {number} reached the games that passed the filter and reached the position
 * @property {ExploredMove[]} moves
 * @property {string[]} players those whose names matched
 * @property {(ListedGame & {at: number})[]} games each with the number of moves to the position
 */

/**
 * What the server says of a room.
 * @typedef {object} RoomState
 * @property {Side | "spectator"} you
 * @property {number} game
 * @property {string} moves
 * @property {Board} board
 * @property {boolean} waiting
 * @property {Side | null} turn
 * @property {number | null} ms_left
 * @property {number} move_seconds
 * @property {Side | "draw" | null} winner
 * @property {string | null} ending
 * @property {string | null} [record]
 * @property {Record<Side, boolean>} away
 * @property {Record<Side, boolean>} rematch
 * @property {Series} series
 */

export {};
