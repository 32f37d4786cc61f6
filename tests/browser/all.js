// Every test in one process, so that the browser starts once.
import "./answers.test.js";
import "./homework.test.js";
import "./layout.test.js";
import "./lessons.test.js";
import "./links.test.js";
import "./playing.test.js";
import "./reading.test.js";
import "./shapes.test.js";
