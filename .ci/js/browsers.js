// The oldest browsers that docs/reference/game-night.md promises, as browserslist queries.

export const BROWSERS = ["safari 16.4", "ios_saf 16.4", "chrome 112"];
