// The shapes that the checked files share. The views are made in companion/service/views.

/** @typedef {{type: string, part?: Command} & Record<string, any>} Command */
/** @typedef {{title: string, text: string, icon: string, code: string}} Face */
/** @typedef {{length: number, orders: Record<string, string[][][]>}} Lines */
/** @typedef {Face & {seat: number, gear: number, triggered: boolean}} Offer */
/** @typedef {{kind: string, title: string, effect: string, durability: number, note: string}} OwnCard */
/** @typedef {Face & {card: OwnCard, ticks: number}} Learnt */
/** @typedef {{shape: string, damage: number, side: number, direction: string}} TargetKind */
/** @typedef {TargetKind & {position: number}} Target */
/** @typedef {{victims: number[], damage: number, knock: number, discard: number, wear: number, replaces: boolean}} Written */

/**
 * @typedef {object} Story
 * @property {{text: string, headline: boolean, instruction: boolean}[]} beats
 * @property {string} sentence
 * @property {string[]} cites
 * @property {(number | null)[][]} frames
 * @property {number[]} movers
 * @property {boolean} [correction]
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} character
 * @property {string} icon
 * @property {string} colour
 * @property {number} hp
 * @property {number} armour
 * @property {boolean} unhittable
 * @property {boolean} left
 * @property {number | null} fell
 * @property {boolean} marked
 * @property {Face & {used: string, standing: string} | null} ability
 * @property {(Face & {id: number, durability: number, standing: string})[]} gear
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} revision
 * @property {number} round
 * @property {number[]} hp
 * @property {string | null} fork_of
 * @property {boolean} knows_cards
 * @property {"assault" | "reveal" | "impact" | "over"} phase
 * @property {(number | null)[]} line
 * @property {number} alive
 * @property {number[]} to_reveal
 * @property {number[]} seating
 * @property {Seat[]} seats
 * @property {number} initiative
 * @property {number | null} player
 * @property {boolean} by_hand
 * @property {boolean} after_impact
 * @property {Face | null} banner
 * @property {boolean} named
 * @property {Written} written
 * @property {boolean} deck_ticks
 * @property {string} note
 * @property {number[]} winners
 * @property {{seat: number, title: string, note: string}[]} in_play
 * @property {{target: object, label: string, anchors: {anchor: string, label: string}[]}[]} targets
 * @property {object} outlook
 * @property {{options: {option: number, label: string}[], answers?: string[]} | null} question
 * @property {Record<string, boolean>} options
 * @property {{turns: Partial<View>[], full_hp: number[], least_hp?: number}} ahead
 * @property {string[]} [variants]
 * @property {{seats: number[], waiting: number[], picks: Record<number, number>, haunted: number | null, text: string}} [ghosts]
 * @property {Offer[]} offers
 * @property {Story | null} story
 * @property {string | null} undo
 * @property {string | null} redo
 */

/**
 * @typedef {object} Board The part of board.js that the checked files use.
 * @property {View} view
 * @property {{host: import("./host.js").Host}} settings
 * @property {boolean} referee
 * @property {Command[]} waiting
 * @property {import("./foresight.js").Doubts} doubts
 * @property {import("./hold.js").Hold} hold
 * @property {import("./link.js").Link} link
 * @property {import("./transport.js").Transport} transport
 * @property {(notice: string) => void} notify
 * @property {import("./entry.js").Entry} entry
 * @property {Learnt[]} learnt
 * @property {Learnt[]} actions
 * @property {(answer: object) => void} takeBox
 * @property {(Face & {kind: string, count: number})[] | null} cards
 * @property {import("./box/seated_characters.js").SeatedCharacters} characters
 * @property {import("./target_kinds.js").RecentTargets} recentTargets
 * @property {import("./previews.js").Previews} previews
 * @property {number | null} dropped
 * @property {(seat: number, position: number, mode?: string) => void} take
 * @property {Record<string, any>} ui
 * @property {(seat: number) => string} name
 * @property {(changes: object) => void} set
 * @property {(changes?: object) => void} rest
 * @property {(type: string, fields?: object) => void} send
 * @property {(type: string, fields?: object) => void} finish
 * @property {(type: string, fields: object, series?: string) => void} enter
 * @property {(action: string, body: object) => Promise<Record<string, any> | null>} request
 */

export {};
