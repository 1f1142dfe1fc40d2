// How a suggestion reads in a picker, which has no rich text.
import type { Part } from "./protocol";

const contextWords = 4;
const longestPreview = 700; // characters; a selection's preview must leave room for the list

export function editsOf(parts: Part[]): number[] {
  return [...new Set(parts.flatMap((part) => part.edit ?? []))];
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}

/** Gives an edit as "old → new". */
export function describeEdit(parts: Part[], edit: number): string {
  const own = parts.filter((part) => part.edit === edit);
  const join = (texts: string[]) => texts.map((text) => oneLine(text).trim()).filter(Boolean).join(" … ");
  const before = join(own.map((part) => part.text));
  const after = join(own.map((part) => part.newText ?? ""));
  if (before && after) {
    return `${before} → ${after}`;
  }
  return before ? `remove “${before}”` : after ? `add “${after}”` : "change the spacing";
}

/** Puts first the edits that set a suggestion apart from its rivals, as a long row is cut short. */
export function listEdits(suggestion: { parts: Part[] }, rivals: { parts: Part[] }[]): string {
  const describe = ({ parts }: { parts: Part[] }) => editsOf(parts).map((edit) => describeEdit(parts, edit));
  const others = rivals.map(describe);
  const sharers = (edit: string) => others.filter((edits) => edits.includes(edit)).length;
  return describe(suggestion).sort((a, b) => sharers(a) - sharers(b)).join("  ·  ");
}

/** Gives the text with some of its edits made, and their new words in «marks». */
export function markedText(parts: Part[], taken: number[]): string {
  const isTaken = (part: Part) => part.edit !== undefined && taken.includes(part.edit);
  const render = (kept: (text: string) => string) =>
    oneLine(parts.map((part) => (isTaken(part) ? mark(part.newText ?? "") : kept(part.text))).join("")).trim();

  const whole = render((text) => text);
  if (whole.length <= longestPreview) {
    return whole;
  }
  const abridged = render(dropMiddle);
  return abridged.length <= longestPreview ? abridged : abridged.slice(0, longestPreview).replace(/\S*$/, "…");
}

function mark(text: string): string {
  return text.replace(/\S(.*\S)?/s, "«$&»");
}

function dropMiddle(text: string): string {
  const words = text.split(/\s+/);
  if (words.length <= 3 * contextWords) {
    return text;
  }
  return [...words.slice(0, contextWords), "…", ...words.slice(-contextWords)].join(" ");
}

/** VS Code would draw $(name) as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/** VS Code would make a link of [text](address), even one that runs a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
