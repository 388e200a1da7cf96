// The shapes that the checked files share. Those of the module "views" are the service's TypedDicts,
// which .ci/js/view_types.py turns into types.

/** @import { CardView, LearntView, MovePreview, TableView } from "views" */

/** @typedef {Record<string, any>} Command It has a `type`, and the fields of that class in companion/rules/commands. */
/** @typedef {{kind: string, title: string, effect: string, durability: number, note: string}} OwnCard */
/** @typedef {{shape: string, damage: number, side: number, direction: string}} TargetKind */
/** @typedef {TargetKind & {position: number}} Target */

/**
 * @typedef {object} Board The part of board.js that the checked files use.
 * @property {TableView} view
 * @property {{host: import("./host.js").Host}} settings
 * @property {boolean} referee
 * @property {Command[]} waiting
 * @property {import("./foresight.js").Doubts} doubts
 * @property {import("./hold.js").Hold} hold
 * @property {import("./link.js").Link} link
 * @property {import("./transport.js").Transport} transport
 * @property {(notice: string) => void} notify
 * @property {import("./entry.js").Entry} entry
 * @property {LearntView[]} learnt
 * @property {LearntView[]} actions
 * @property {(answer: object) => void} takeBox
 * @property {CardView[] | null} cards
 * @property {import("./box/seated_characters.js").SeatedCharacters} characters
 * @property {import("./target_kinds.js").RecentTargets} recentTargets
 * @property {import("./previews.js").Previews} previews
 * @property {MovePreview | undefined} preview
 * @property {AbortSignal} signal It is aborted when the board is unmounted.
 * @property {number | null} dropped
 * @property {import("./show/show.js").Show} show
 * @property {(seat: number, position: number, mode?: string) => void} take
 * @property {Record<string, any>} ui
 * @property {(seat: number) => string} name
 * @property {(changes: object) => void} set
 * @property {(changes?: object) => void} rest
 * @property {(type: string, fields?: object) => void} send
 * @property {(type: string, fields?: object) => void} finish
 * @property {(type: string, fields: object, series?: string) => void} enter
 * @property {(action: string) => Promise<void>} go
 * @property {(action: string, body: object) => Promise<Record<string, any> | null>} request
 */

export {};
