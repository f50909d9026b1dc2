/* The upload form: files that are chosen or dropped, or code that is pasted. */

import { routes } from "./routes.js";
import { callApi, encodeUrl } from "./api.js";
import {
  formatBytes, renderButton, renderButtonRow, renderField, renderForm, renderSubmitButton,
} from "./controls.js";
import { createElement, setChildren } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";

/** @typedef {import("./api.js").FullAssignment} FullAssignment */
/** @typedef {{name: string, code: string}} Draft */

const MAX_UPLOAD_MIB = 4;
const MAX_UPLOAD_BYTES = MAX_UPLOAD_MIB * 2 ** 20;
/** A browser's storage holds a few megabytes in all. */
const MAX_DRAFT_LENGTH = 200000;

/**
 * Stores pasted code in sessionStorage, so that it survives a reload.
 * @param {string} key From getDraftKey.
 * @param {Draft} draft
 */
export function saveDraft(key, draft) {
  if (draft.code.length > MAX_DRAFT_LENGTH) sessionStorage.removeItem(key);
  else sessionStorage.setItem(key, JSON.stringify(draft));
}

/** @type {(me: import("./api.js").CurrentUser, assignment: string, student: string) => string} */
export const getDraftKey = (me, assignment, student) =>
  JSON.stringify([location.pathname, me.role, me.id, assignment, student]);

/**
 * Returns a file name with `extension` for pasted code, from `patterns` if one fits.
 * @param {FullAssignment["file_patterns"]} patterns
 * @param {string} extension
 */
function suggestFileName({ main, files }, extension) {
  const names = [...main, ...files].map((pattern) =>
    pattern.replace(/\.\*$/, extension).replace(/\*/g, ""),
  );
  const requiredName = names.find((name) => /^[\w-]+\.\w+$/.test(name) && name.endsWith(extension));
  return requiredName || `solution${extension}`;
}

/**
 * Returns the first language for each extension, since only the extension selects the language.
 * @param {FullAssignment} assignment
 */
function getDistinctLanguages({ languages }) {
  const extensionList = languages.map(({ extensions }) => extensions[0]);
  return languages.filter((_, index) => extensionList.indexOf(extensionList[index]) === index);
}

/**
 * Reads `file` before the upload, since fetch reports an unreadable file as a network error.
 * @param {File} file
 */
async function readFile(file) {
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch (cause) {
    const message = tr(
      "web.unreadable-file",
      "%s is a folder, or has changed since you chose it. Choose the file again.",
      file.name,
    );
    throw new Error(message, { cause });
  }
}

/**
 * @param {FullAssignment} assignment
 * @param {() => void} onChange
 */
function createFilePicker(assignment, onChange) {
  /** @type {Map<string, File>} By name. */
  const filesByName = new Map();
  const input = createElement("input", { type: "file", multiple: true, class: "visually-hidden" });
  const list = createElement("ul", "chosen-files");

  /** @param {File} file */
  function renderFileRow({ name, size }) {
    const remove = renderButton("link small", tr("web.remove", "Remove"), () => {
      filesByName.delete(name);
      addFiles([]);
    });
    const length = createElement("span", "muted small", formatBytes(size));
    return createElement("li", "", createElement("code", "", name), length, remove);
  }

  /** @param {Iterable<File>} files */
  function addFiles(files) {
    for (const file of files) filesByName.set(file.name, file);
    setChildren(list, ...[...filesByName.values()].map(renderFileRow));
    onChange();
  }

  input.addEventListener("change", () => {
    addFiles(input.files || []);
    input.value = "";
  });
  const patterns = assignment.file_patterns.files;
  const titles = getDistinctLanguages(assignment).map(({ title }) => title.replace(/ /g, "\u00a0"));
  const zone = createElement(
    "label",
    "drop-zone",
    input,
    createElement("strong", "", tr("web.choose-files", "Choose your files, or drop them here")),
    createElement("span", "muted small", (patterns.length ? patterns : titles).join(" · ")),
  );
  return {
    root: createElement("div", "", zone, list),
    addFiles,
    getFiles: () => [...filesByName.values()],
  };
}

/**
 * The user selects the language, since a wrong guess would cost an attempt.
 * @param {FullAssignment} assignment
 * @param {string} key Of the draft.
 * @param {() => void} onChange
 */
function createCodeEditor(assignment, key, onChange) {
  const languages = getDistinctLanguages(assignment);
  const patterns = assignment.file_patterns;
  const commonAttributes = {
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    required: true,
  };
  const label = tr("web.your-code", "Your code");
  const code = createElement("textarea", {
    ...commonAttributes,
    rows: 12,
    wrap: "off",
    "aria-label": label,
  });
  code.placeholder = label;
  const name = createElement("input", { ...commonAttributes, type: "text", name: "file-name" });
  const language = createElement(
    "select",
    { required: true },
    createElement("option", { value: "" }, tr("web.choose-language", "Choose…")),
    ...languages.map(({ title, extensions }) =>
      createElement("option", { value: extensions[0] }, title),
    ),
  );

  function showLanguageOfName() {
    const extension = name.value.slice(name.value.lastIndexOf("."));
    const match = languages.find(({ extensions }) => extensions.includes(extension));
    language.value = match?.extensions[0] ?? "";
  }

  function handleChange() {
    saveDraft(key, { name: name.value, code: code.value });
    onChange();
  }

  /** @type {Draft} */
  const draft = JSON.parse(sessionStorage.getItem(key) || '{"name": "", "code": ""}');
  code.value = draft.code;
  name.value = draft.name;
  if (!draft.name && languages.length === 1) {
    name.value = suggestFileName(patterns, languages[0].extensions[0]);
  }
  showLanguageOfName();
  language.addEventListener("change", () => {
    name.value = language.value && suggestFileName(patterns, language.value);
    handleChange();
  });
  name.addEventListener("input", () => {
    showLanguageOfName();
    handleChange();
  });
  code.addEventListener("input", handleChange);
  const fields = createElement(
    "div",
    "fields",
    renderField(tr("web.language", "Language"), language),
    renderField(tr("web.file-name", "File name"), name),
  );
  return {
    root: createElement("fieldset", "", fields, code),
    hasDraft: Boolean(draft.code),
    getFiles: () => [new File([code.value], name.value.trim())],
  };
}

/**
 * Accepts drops on the whole page; otherwise the browser opens a file that misses the drop zone.
 * @param {AbortSignal} signal
 * @param {HTMLElement} target Highlighted during a drag.
 * @param {(files: FileList) => void} onDrop
 */
function acceptDrops(signal, target, onDrop) {
  /** @param {DragEvent} event */
  function handleDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer.files);
  }
  document.addEventListener("dragover", handleDrag, { signal });
  document.addEventListener("dragleave", handleDrag, { signal });
  document.addEventListener("drop", handleDrag, { signal });
}

/**
 * @param {File[]} files
 * @param {string} student
 */
async function buildUploadBody(files, student) {
  if (!files.length) throw new Error(tr("web.no-file-chosen", "Choose a file first."));
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_BYTES) {
    const message = tr("web.too-large", "A submission has at most %d MiB.", MAX_UPLOAD_MIB);
    throw new Error(message);
  }
  const body = new FormData();
  for (const file of files) body.append("file", await readFile(file));
  if (student) body.append("student", student);
  return body;
}

/**
 * @param {import("./api.js").ViewContext} view
 * @param {FullAssignment} assignment
 * @param {string} student The student for whom staff submit; empty for the caller.
 * @param {import("../../judge/report/web/dom.js").Child} note Shown beside the submit button.
 */
export function renderSubmitForm(view, assignment, student, note) {
  const { name } = assignment;
  // A retry after a lost response reuses the key, so it costs no second attempt.
  let idempotencyKey = "";
  const onChange = () => (idempotencyKey = "");
  const picker = createFilePicker(assignment, onChange);
  const editor = createCodeEditor(assignment, getDraftKey(view.me, name, student), onChange);
  const filesTab = renderButton("choice", tr("web.files", "Files"), () => selectTab(false));
  const pasteTab = renderButton("choice", tr("web.paste", "Paste code"), () => selectTab(true));

  /** @param {boolean} isPasteTab */
  function selectTab(isPasteTab) {
    filesTab.setAttribute("aria-pressed", `${!isPasteTab}`);
    pasteTab.setAttribute("aria-pressed", `${isPasteTab}`);
    picker.root.hidden = isPasteTab;
    editor.root.hidden = editor.root.disabled = !isPasteTab;
    onChange();
  }

  async function submit() {
    const body = await buildUploadBody((picker.root.hidden ? editor : picker).getFiles(), student);
    idempotencyKey ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const options = { method: "POST", body, headers: { "Idempotency-Key": idempotencyKey } };
    const { id } = await callApi(encodeUrl`assignments/${name}/submissions`, options);
    location.hash = routes.submission(id);
  }

  selectTab(editor.hasDraft);
  acceptDrops(view.signal, picker.root, (files) => {
    selectTab(false);
    picker.addFiles(files);
    picker.root.scrollIntoView({ block: "nearest" });
  });
  const buttons = renderButtonRow(renderSubmitButton(tr("web.submit", "Submit")), note);
  const tabs = createElement("div", "choices", filesTab, pasteTab);
  return renderForm(submit, tabs, picker.root, editor.root, buttons);
}
