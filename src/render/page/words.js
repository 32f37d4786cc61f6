// Everything that the page says, in English and Chinese. `{}` stands for a value.

const WORDS = {
  magicBoard: ["Magic Board", "魔板"],
  tagline: ["Reach the target in as few moves as you can.", "用最少的步数变出目标状态。"],
  otherLanguage: ["中文", "English"],
  theme: ["Light or dark", "切换深浅色"],
  share: ["Copy link", "复制链接"],
  copied: ["Link copied.", "链接已复制。"],
  copyByHand: ["Copy the link from the address bar.", "请从地址栏复制链接。"],
  board: ["Your board", "当前状态"],
  target: ["Target", "目标状态"],
  oneLeft: ["1 move to go", "还需 1 步"],
  left: ["{} moves to go", "还需 {} 步"],
  solved: ["Solved!", "完成！"],
  solvedBest: ["Solved in {}: no way is shorter!", "完成！{} 步，已是最短。"],
  solvedLonger: ["Solved in {}. The shortest way takes {}.", "完成！用了 {} 步，最短只需 {} 步。"],
  unreachable: ["These moves cannot reach the target", "这些操作无法到达目标"],
  unknown: ["Free play", "自由模式"],
  tooLarge: [
    "This puzzle is too large for the page to hold every answer.",
    "这个谜题太大，页面无法保存全部答案。",
  ],
  hint: ["Hint", "提示"],
  hinted: ["Try {}.", "试试 {}。"],
  solve: ["Play the answer", "播放最优解"],
  reset: ["Reset", "重新开始"],
  back: ["Step back", "后退一步"],
  forward: ["Step forward", "前进一步"],
  play: ["Play", "播放"],
  pause: ["Pause", "暂停"],
  scrub: ["Moves made", "已走步数"],
  start: ["start", "初始"],
  jump: ["Move {}: {}", "第 {} 步：{}"],
  keys: ["Keys: a move's letter, ← → to step, ? for a hint.", "键盘：按字母执行操作，← → 单步，? 提示。"],
  swapHelp: ["Pick two tiles to swap them, or type a board.", "点选两个方块即可交换，也可以直接输入。"],
  otherSet: ["Those two pieces cannot trade places.", "这两块不能互换。"],
  legend: ["What each move makes of the start", "各操作作用于初始状态的结果"],
  typed: ["Type a target", "输入目标状态"],
  set: ["Set", "设定"],
  random: ["Random", "随机"],
  order: ["Reading order", "读入顺序"],
  byRows: ["By rows", "按行"],
  clockwise: ["Clockwise", "顺时针"],
  tileCount: ["A board has {} tiles.", "一共需要 {} 个方块。"],
  rowShape: ["The rows need {} tiles.", "各行的方块数应为 {}。"],
  unknownTile: ["“{}” is not a tile here.", "没有“{}”这个方块。"],
  repeatedTile: ["“{}” appears too often.", "“{}”出现的次数太多。"],
  badLink: ["This link is damaged, or is for another puzzle.", "链接已损坏，或属于另一个谜题。"],
  newerLink: ["This link needs a newer version of the page.", "此链接需要更新版本的页面。"],
  distances: ["How far is each board?", "距离分布"],
  distancesNote: [
    "Your board is at distance {} from the start. Boards there: {} of {}.",
    "当前状态距初始 {} 步；这样的状态有 {} 个，总共 {} 个。",
  ],
  logScale: ["Boards by moves from the start, on a log scale", "各距离的状态数（对数刻度）"],
  rank: ["Cantor rank", "康托展开"],
  rankNote: [
    "A board's place in dictionary order. For each tile, count the smaller ones after it.",
    "状态在字典序中的位置：对每个方块，数一数它后面有几个更小的。",
  ],
  tile: ["tile", "方块"],
  smaller: ["smaller", "更小"],
  weight: ["times", "乘以"],
  product: ["gives", "得到"],
};

/** @typedef {keyof typeof WORDS} Word */

export const isChinese = () => document.documentElement.lang === "zh-CN";

/** @type {(word: Word, ...values: (string | number)[]) => string} */
export const say = (word, ...values) =>
  WORDS[word][Number(isChinese())].replace(/\{\}/g, () => String(values.shift()));

/** @type {(chinese: boolean) => void} */
export function setLanguage(chinese) {
  document.documentElement.lang = chinese ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(/** @type {Word} */ (element.getAttribute("data-say")));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(/** @type {Word} */ (element.getAttribute("data-label")));
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}
