/**
 * The shapes that the shell, the hosts and the pages agree on.
 *
 * @typedef {import("../model/samples.js").Dataset} Dataset
 *
 * @typedef {object} Setting  See lsq_ui/page.py.
 * @property {string} name
 * @property {"flag" | "choice" | "integer" | "number" | "text"} kind
 * @property {string} default
 * @property {string[]} choices
 * @property {[number, number] | null} bounds
 * @property {boolean} follows_data
 *
 * @typedef {Record<string, any>} Settings  By kind: boolean, string, number, Ratio or null, string.
 * @typedef {{name: string, path: string, position: string, available: boolean}} PageEntry
 *
 * @typedef {object} Beat  See lsq_ui/lecture.py.
 * @property {string} name
 * @property {string} page
 * @property {string} caption
 * @property {Record<string, string>} settings
 * @property {string} action
 * @property {string} experiment
 *
 * @typedef {object} Configuration  See lsq_ui/content.py.
 * @property {string[]} languages
 * @property {Setting[]} settings
 * @property {PageEntry[]} pages
 * @property {Beat[]} beats
 * @property {Dataset} data
 * @property {string} [language]  Takes the place of the browser's preference.
 * @property {string} [sharedOrigin]
 *
 * @typedef {{markup: string, texts: Record<string, string>, values: any}} Content
 * @typedef {{page: string, action: string, language: string, payload: unknown, data?: Dataset}} Question
 * @typedef {{value?: any, error?: string}} Reply
 *
 * @typedef {object} Host  Where the lab runs: behind a server, or in one file.
 * @property {Configuration} configuration
 * @property {(name: string, language: string) => Promise<Content>} content
 * @property {(name: string, language: string) => Promise<{mount: Mount}>} pageModule
 * @property {() => Promise<string>} plotlyAddress
 * @property {Python} [python]
 *
 * @typedef {object} Python
 * @property {URL} base  The address of the first page.
 * @property {(question: Question) => Promise<Reply>} ask
 * @property {(listener: (connected: boolean) => void) => void} onConnection
 *
 * @typedef {object} View  A mounted page.
 * @property {(live: boolean) => void} update  Writes the numbers. Called at once on every change, and after mounting.
 * @property {(live: boolean) => void} [draw]  Draws the pictures. Called at most once a frame.
 * @property {(direction: 1 | -1) => boolean} [step]  PageDown or PageUp; false if there is no further step.
 * @property {Record<string, (source: HTMLElement) => unknown>} [actions]  By `data-action`.
 * @property {() => string} [summary]  Read to a screen reader after a change, if it differs from the last.
 *
 * @typedef {(root: HTMLElement, lab: import("./lab.js").Lab, closed: AbortSignal) => View} Mount
 */
export {};
