// The answer to "Which rows are theirs?", as patches on the grid.

export interface Row {
  id: string;
  method?: string;
  group?: string;
  role?: string;
}

export interface Column {
  id: string;
  name?: string;
  kind?: string;
  direction?: string;
  guessed_direction?: string;
}

/** What the question needs of a `Layout`. */
export interface Sheet {
  rows: Row[];
  columns: Column[];
  document: { confirmed?: boolean; within_groups?: boolean };
  answer: { labels: Record<string, string>; columns: Record<string, { better: string; guess: string }> };
}

export const roleOf = (row: Row) => row.role ?? "baseline";

/** Under its group's heading, a row's label need not repeat that. */
export const withoutGroup = (label: string, group = "") =>
  label
    .split(", ")
    .filter((part, place) => !place || part !== group)
    .join(", ");

export const metricsOf = (sheet: Sheet) => sheet.columns.filter(({ kind }) => (kind ?? "metric") === "metric");

const knownDirection = (sheet: Sheet, column: Column) => column.direction ?? sheet.answer.columns[column.id]?.better;

export function directionOf(sheet: Sheet, column: Column) {
  const guess = column.guessed_direction ?? sheet.answer.columns[column.id]?.guess ?? "";
  return guess === "none" ? (column.direction ?? "") : knownDirection(sheet, column) || guess;
}

export const isGuessed = (sheet: Sheet, column: Column) => !knownDirection(sheet, column);

/** One click fills the gaps, if there are any, so that it does not turn FID round along with the data sets. */
export function setTogether(sheet: Sheet): Column[] {
  const open = metricsOf(sheet).filter((column) => !directionOf(sheet, column));
  return open.length ? open : metricsOf(sheet);
}

export function directed(columns: Column[], direction: string) {
  const change = { direction: direction || null, guessed_direction: direction ? null : "none" };
  return { columns: Object.fromEntries(columns.map(({ id }) => [id, change])) };
}

/** It names every row that the reader saw, so the server can tell when another window has changed them. */
export function confirmation(sheet: Sheet) {
  const guessed = metricsOf(sheet).filter((column) => isGuessed(sheet, column) && directionOf(sheet, column));
  return {
    confirmed: true,
    within_groups: Boolean(sheet.document.within_groups),
    rows: Object.fromEntries(sheet.rows.map((row) => [row.id, { role: roleOf(row) }])),
    columns: Object.fromEntries(guessed.map((column) => [column.id, { direction: directionOf(sheet, column) }])),
  };
}
