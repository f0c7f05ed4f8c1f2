/** Adds the site's other plugin pages to the header. */

import { byId, html } from "../../../static/js/dom.js";
import { load, request } from "../../../static/js/request.js";

/** @param {{pages: {name: string, description: string, url: string}[]}} catalogue */
function link({ pages }) {
  for (const { name, description, url } of pages) {
    if (!location.pathname.startsWith(url))
      byId("site-links").append(html("a", { href: url, title: description }, name));
  }
}

// The screen's own requests report a lost server.
load(
  () => request("catalogue"),
  link,
  () => {},
);
