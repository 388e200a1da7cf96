// How the board reaches Python. It is handed one of these, and knows nothing of what lies behind.

import { tr } from "./words.js";

/**
 * What the service answered, with an HTTP status as `code`. A failure has a `notice`.
 * @typedef {{code: number, notice?: string | null} & Record<string, any>} Answer
 */

/**
 * @typedef {object} Follower
 * @property {(view: Record<string, any>) => void} view The table's view, now and after each change,
 *   with the viewer's `notes` if there are any.
 * @property {() => void} alive Nothing has changed, and the line is still open.
 * @property {() => void} ended
 */

/**
 * @typedef {object} Transport
 * @property {(table: string, action: string, body?: object, patient?: boolean) => Promise<Answer | null>} ask
 *   The table is "" for an action that is about none. It may end in a query. Only one with a
 *   body can change anything, and a body may be a file. Null means that no answer came. A file, and
 *   a `patient` request, waits for its answer however long that takes.
 * @property {(table: string, follower: Follower) => () => void} follow Returns the way to stop.
 * @property {() => Promise<Record<string, string>>} words The catalogue of the board's labels.
 * @property {(table: string) => string} exportAddress
 * @property {() => string} boxAddress Of the export of My box.
 * @property {(table: string, code: string) => string | null} cardAddress A picture of the card's face.
 */

/** @type {(answer: Answer | null) => string} */
export const noticeOf = (answer) => answer?.notice ?? tr("The server is out of reach.");
