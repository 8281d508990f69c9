import "./element.test.js";
import "./mount.test.js";
import "./fallback.test.js";
import "./guest.test.js";
import "./scenes.test.js";
import "./gallery.test.js";
import "./agreement.test.js";
import "./package.test.js";
