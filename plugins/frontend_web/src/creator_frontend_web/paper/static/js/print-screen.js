/** The sheets come whole from the server, so only the button needs a script. */

import { onClick } from "./dom.js";

onClick("print", () => print());
