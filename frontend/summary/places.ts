// Finds the empty lines under a summary's headings, where the template's prompts are shown.

export interface Section {
  /** Its line of Markdown; empty for what stands above the first heading. */
  heading: string;
  prompt: string;
  starter: string;
  /** Which of a summary's usual parts it is, if any. */
  part?: string | null;
}

export interface Place {
  offset: number;
  section: Section;
}

const HEADING = /^#{1,6}(?: |$)/;
const MATERIAL = /^(?:>|!\[\[|\*\*)/;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** A heading stays the same one when its level, number or case changes. */
const titleOf = (heading: string) => heading.replace(/^[#\s]*(?:\d[\d.)]*\s+)?|[#\s]+$/g, "").toLowerCase();

/**
 * The first line under each of the template's headings that has nothing written under it. A quotation, a figure or a
 * labelled answer does not count as written, if there is room to write above it.
 */
export function emptyPlaces(lines: Iterable<string>, sections: Section[]): Place[] {
  const places: Place[] = [];
  const waiting = [...sections];
  const take = (heading: string) => {
    const index = waiting.findIndex((section) => titleOf(section.heading) === titleOf(heading));
    return index < 0 ? undefined : waiting.splice(index, 1)[0];
  };
  let section = take("");
  let place: Place | undefined;
  let fence: string | undefined;
  let inMaterial = false;
  let blanks = 0;
  let offset = 0;
  for (const line of lines) {
    if (fence) {
      if (line.trim().startsWith(fence)) fence = undefined;
    } else if (HEADING.test(line)) {
      if (place) places.push(place);
      [section, place, inMaterial] = [take(line), undefined, false];
    } else if (line.trim()) {
      fence = line.match(FENCE)?.[1];
      inMaterial = inMaterial ? !blanks || MATERIAL.test(line) : blanks > 1 && MATERIAL.test(line);
      if (!inMaterial) [section, place] = [undefined, undefined];
    } else if (section) {
      place ??= { offset: offset + line.length, section };
    }
    blanks = line.trim() ? 0 : blanks + 1;
    offset += line.length + 1;
  }
  return place ? [...places, place] : places;
}

/** Where what stands under a section's heading ends, if the text has that heading. */
export function endOf(lines: Iterable<string>, { heading }: Section): number | undefined {
  let end: number | undefined;
  let fence: string | undefined;
  let offset = 0;
  for (const line of lines) {
    const isHeading = !fence && HEADING.test(line);
    if (isHeading && end !== undefined) break;
    fence = fence ? (line.trim().startsWith(fence) ? undefined : fence) : line.match(FENCE)?.[1];
    if (isHeading ? titleOf(line) === titleOf(heading) : end !== undefined && line.trim()) end = offset + line.length;
    offset += line.length + 1;
  }
  return end;
}
