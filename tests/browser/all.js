// Every test in one process, so that the browser starts once.
import "./answers.test.js";
import "./looks.test.js";
import "./playing.test.js";
import "./reading.test.js";
