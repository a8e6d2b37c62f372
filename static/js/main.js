import "./live.js";
import "./steppers.js";
import "./calculator.js";
import "./history.js";
import "./sets.js";
import "./share.js";
import "./quests.js";
import "./charts.js";
