// How fast moves are replayed.
import { byId, inputById, setVariables } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { recall, remember } from "page/game/storage.js";

phrasebook({
  speed: ["Speed of replays", "回放速度"],
});

const USUAL_STEP_MILLISECONDS = 650;
/** The tiles come to rest before the next move. */
const SLIDE_PER_STEP = 0.6;

export const stepMilliseconds = () => USUAL_STEP_MILLISECONDS / Number(inputById("speed").value);

const paceTheTiles = () => setVariables(byId("board"), { slide: `${SLIDE_PER_STEP * stepMilliseconds()}ms` });

export function setUpSpeed() {
  const speed = inputById("speed");
  speed.value = recall("speed") ?? speed.value;
  paceTheTiles();
  speed.onchange = () => {
    remember("speed", speed.value);
    paceTheTiles();
  };
}
