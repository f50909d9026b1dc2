/* Starts a student's page from the data embedded in it. */

import "./report.css";
import { readPageData, showPage } from "./dom.js";
import { renderSubmission } from "./submission_view.js";

showPage(...renderSubmission(readPageData()));
