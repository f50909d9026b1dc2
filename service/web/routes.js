/* The URL fragment of each view. VIEWS in app.js matches them. */

import { encodeUrl } from "./api.js";

export const routes = {
  home: "#/",
  status: "#/status",
  roster: "#/students",
  /** @param {string} id */
  student: (id) => encodeUrl`#/students/${id}`,
  /** @param {string} name */
  assignment: (name) => encodeUrl`#/assignments/${name}`,
  /** @param {string} name */
  class: (name) => encodeUrl`#/assignments/${name}/class`,
  /** @type {(name: string, id: string) => string} */
  work: (name, id) => encodeUrl`#/assignments/${name}/students/${id}`,
  /** @param {number} id */
  submission: (id) => encodeUrl`#/submissions/${id}`,
};
