/* Starts the class's page from the data embedded in it. */

import "../../judge/report/web/report.css";
import { renderClass } from "./class_view.js";
import { readPageData, showPage } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";

const data = readPageData();
document.title = tr("class.page-title", "Class results: %s", data.problem.title);
showPage(...renderClass(data));
